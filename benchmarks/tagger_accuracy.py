"""The tagger against the UD English EWT development set, which it was not trained on."""

import importlib.util

from belletrist.text.tags import TAGS, WORD_TAGS, tag
from belletrist.text.tokens import tokenise
from benchmarks.measure import data_folder


def read_treebank(path):
    """The text, and the gold tag of the word that starts at each offset."""
    text, gold, cursor = "", {}, 0
    for line in path.read_text(encoding="utf-8").splitlines():
        fields = line.split("\t")
        if line.startswith("# text = "):
            cursor, text = len(text), text + line.removeprefix("# text = ") + "\n\n"
        elif fields[0].isdigit() and (start := text.find(fields[1], cursor)) >= 0:
            cursor = start + len(fields[1])
            if fields[4] in WORD_TAGS:
                gold[start] = fields[4]
    return text, gold


def our_tags(text):
    tokens = tokenise(text)
    return {start: TAGS[n] for start, n in zip(tokens.starts.tolist(), tag(tokens), strict=True)}


def accuracy(tags, gold, offsets):
    shared = [offset for offset in offsets if offset in gold]
    return sum(tags.get(offset) == gold[offset] for offset in shared) / len(shared)


def main():
    text, gold = read_treebank(data_folder() / "lexicons/treebank/en_ewt-ud-dev.conllu")
    ours = our_tags(text)
    print(f"belletrist {accuracy(ours, gold, ours):.3f} (words only)")
    if importlib.util.find_spec("en_core_web_sm"):
        import spacy

        tagged = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])(text)
        print(f"spaCy      {accuracy({t.idx: t.tag_ for t in tagged}, gold, ours):.3f}")


if __name__ == "__main__":
    main()
