"""gensim's FastText with our settings, and the books on which the two are compared."""

import time

import numpy as np
from gensim.models import FastText

from belletrist.features.association.scores import SharedWords, concept_means
from belletrist.features.association.training import BookVectors
from belletrist.reading.books import read_book
from belletrist.text.tokens import tokenise

SIZES = (12_000, 40_000, 100_000)
# The kernel was tuned on three books of Fiction and Science_fiction.
UNSEEN_GENRES = ("Detective_and_mystery_stories", "Love_stories", "Short_stories")
GENSIM_SENTENCE_LIMIT = 10_000


def books_near(data, words, count=1):
    """The names and tokens of the books whose files come nearest to so many words."""
    folder = data / "goodreads-success"
    paths = sorted(path for genre in UNSEEN_GENRES for path in (folder / genre).rglob("*.txt"))
    nearest = sorted(paths, key=lambda path: abs(path.stat().st_size - 5.6 * words))[:count]
    return [(path.stem, tokenise(read_book(path).text)) for path in nearest]


def gensim_vectors(tokens, seed, dimensions=300):
    """The vectors, and the CPU seconds of training alone, without gensim's set-up."""
    words = [tokens.vocabulary[i] for i in tokens.word_ids]
    step = GENSIM_SENTENCE_LIMIT
    pieces = [words[start : start + step] for start in range(0, len(words), step)]
    model = FastText(
        sg=1,
        vector_size=dimensions,
        epochs=50,
        min_count=2,
        window=5,
        negative=5,
        sample=1e-4,
        alpha=0.05,
        min_alpha=0,
        workers=1,
        seed=10 * seed,  # gensim also uses the next seed up.
    )
    model.build_vocab(pieces)
    started = time.process_time()
    model.train(pieces, total_examples=len(pieces), epochs=model.epochs)
    seconds = time.process_time() - started
    counts = np.asarray(model.wv.expandos["count"])
    return BookVectors(list(model.wv.index_to_key), counts, model.wv.vectors), seconds


def concept_scores(vectors, general):
    """The scores of the concepts that the book has."""
    shared = SharedWords.between(vectors, general)
    scores = concept_means(shared.words, shared.distances())
    return scores[~np.isnan(scores)]


def mean_correlation(pairs):
    return float(np.mean([np.corrcoef(first, second)[0, 1] for first, second in pairs]))
