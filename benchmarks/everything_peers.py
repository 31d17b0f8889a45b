"""The peers, each as its users would script it: PEER INPUT KNOWN_AUTHORS"""

import sys
from pathlib import Path


def texts(path):
    files = sorted(path.glob("*.txt")) if path.is_dir() else [path]
    return [file.read_text(encoding="utf-8", errors="replace") for file in files]


def count(path, _):
    from sklearn.feature_extraction.text import CountVectorizer

    CountVectorizer().fit_transform(texts(path))


def spacy_pipeline(path, parts):
    import spacy

    nlp = spacy.load("en_core_web_sm", enable=parts)
    pieces = (text[at : at + 1000] for text in texts(path) for at in range(0, len(text), 1000))
    for _ in nlp.pipe(pieces, batch_size=16):
        pass


def fasttext(path, _):
    from gensim.models import FastText
    from gensim.utils import simple_preprocess

    sentences = [simple_preprocess(part) for part in texts(path)[0].split("\n\n")]
    FastText(sentences, sg=1, vector_size=300, epochs=50, min_count=2, sample=1e-4, workers=2)


def delta(path, _):
    import runpy

    sys.argv[1:] = [str(path), "3"]
    runpy.run_path(str(Path(__file__).with_name("clustering_peer.py")), run_name="__main__")


def faststylometry(path, known):
    from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

    training, test = Corpus(), Corpus()
    for file, text in zip(sorted(known.glob("*.txt")), texts(known), strict=True):
        training.add_book(file.stem.partition("_")[0], file.stem, text)
    for number, text in enumerate(texts(path)):
        test.add_book(str(number), str(number), text)
    training.tokenise(tokenise_remove_pronouns_en)
    test.tokenise(tokenise_remove_pronouns_en)
    calculate_burrows_delta(training, test)


def tfidf(path, _):
    """Word and character n-grams, the least that a scikit-learn classifier must compute."""
    import pandas as pd
    from sklearn.feature_extraction.text import HashingVectorizer

    is_table = path.suffix == ".csv"
    rows = pd.read_csv(path)["blurb"] if is_table else pd.read_json(path, lines=True)["text"]
    HashingVectorizer(ngram_range=(1, 2)).transform(rows)
    HashingVectorizer(analyzer="char_wb", ngram_range=(3, 5)).transform(rows)


# Each peer, the package that it needs, and the largest of the three sizes worth waiting for.
PEERS = {
    "count": (count, "sklearn", 2),
    "spacy-parse": (
        lambda p, _: spacy_pipeline(p, ["tok2vec", "tagger", "parser"]),
        "en_core_web_sm",
        1,
    ),
    "spacy-tag": (lambda p, _: spacy_pipeline(p, ["tok2vec", "tagger"]), "en_core_web_sm", 1),
    "fasttext": (fasttext, "gensim", 1),
    "delta": (delta, "sklearn", 2),
    "faststylometry": (faststylometry, "faststylometry", 2),
    "tfidf": (tfidf, "sklearn", 2),
}

if __name__ == "__main__":
    PEERS[sys.argv[1]][0](Path(sys.argv[2]), Path(sys.argv[3]))
