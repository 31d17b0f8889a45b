from belletrist.text import TAGS, tag, tokenise
from benchmarks.tagger_accuracy import accuracy, our_tags, read_treebank


def tags_of(text):
    return " ".join(TAGS[number] for number in tag(tokenise(text)))


def test_context_decides_between_noun_and_verb():
    assert tags_of("She will watch the old watch.") == "PRP MD VB DT JJ NN ."


def test_unknown_words_are_tagged_by_their_endings():
    assert tags_of("He glorped the snarfs blibly.") == "PRP VBD DT NNS RB ."


def test_accuracy_on_web_text(data):
    text, gold = read_treebank(data / "lexicons/treebank/en_ewt-ud-dev.conllu")
    tags = our_tags(text)
    assert accuracy(tags, gold, tags) > 0.9
