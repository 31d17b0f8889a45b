"""The Zazie study's classifiers: trees over a blurb's emotions and its author."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from belletrist.learning.folds import author_key
from belletrist.learning.metrics import Floats, Integers
from belletrist.learning.tree_classifier import TreeClassifier, boost_stumps, fit_trees
from belletrist.resources.affect import AffectLexicon

TREE_METHODS = ("j48", "bftree", "ladtree", "forest")


@dataclass(frozen=True)
class AuthorShares:
    """The share of each mood among an author's training books.

    A threshold on a share parts the authors into two sets, as a split on a nominal attribute
    does. The last row, for everyone else, holds the shares among all books.
    """

    authors: list[str]
    shares: Floats

    @classmethod
    def fit(cls, authors: Sequence[str], labels: Integers, classes: int) -> "AuthorShares":
        keys = [author_key(author) for author in authors]
        names = sorted({key for key in keys if key})
        rows = {name: row for row, name in enumerate(names)}
        counts = np.zeros((len(names) + 1, classes))
        np.add.at(counts, ([rows.get(key or "", -1) for key in keys], labels), 1)
        counts[-1] = np.bincount(labels, minlength=classes)
        return cls(names, counts / counts.sum(axis=1, keepdims=True))

    def rows_of(self, authors: Sequence[str]) -> Integers:
        rows = {name: row for row, name in enumerate(self.authors)}
        return np.array([rows.get(author_key(author) or "", -1) for author in authors], np.intp)


@dataclass(frozen=True)
class PaperModel:
    lexicon: AffectLexicon
    author_shares: AuthorShares
    trees: TreeClassifier

    def probabilities(self, emotions: Floats, authors: Sequence[str]) -> Floats:
        return self.trees.probabilities(_features(emotions, authors, self.author_shares))

    def feature_names(self, moods: Sequence[str]) -> list[str]:
        return [*self.lexicon.emotions, *(f"author's share of {mood}" for mood in moods)]


def fit_paper_model(
    method: str,
    lexicon: AffectLexicon,
    emotions: Floats,
    authors: Sequence[str],
    labels: Integers,
    classes: int,
) -> PaperModel:
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.tree import DecisionTreeClassifier

    shares = AuthorShares.fit(authors, labels, classes)
    features = _features(emotions, authors, shares)
    if method == "ladtree":
        return PaperModel(lexicon, shares, boost_stumps(features, labels, classes, rounds=20))
    estimator = {
        "j48": DecisionTreeClassifier(criterion="entropy", min_samples_leaf=3),
        # A limit on leaves, though never reached, makes scikit-learn grow the best split first.
        "bftree": DecisionTreeClassifier(min_samples_leaf=3, max_leaf_nodes=len(labels) + 1),
        "forest": RandomForestClassifier(criterion="entropy", max_depth=5),
    }[method].set_params(random_state=0)
    return PaperModel(lexicon, shares, fit_trees(estimator, features, labels, classes))


def _features(emotions: Floats, authors: Sequence[str], known: AuthorShares) -> Floats:
    return np.hstack([emotions, known.shares[known.rows_of(authors)]])
