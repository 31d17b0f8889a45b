"""The papers' tree classifiers for any number of classes, kept as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from belletrist.learning.calibration import softmax
from belletrist.learning.metrics import Floats, Integers
from belletrist.learning.trees import Forest, join_trees


@dataclass(frozen=True)
class TreeClassifier:
    """One tree or many. The forest's `value` has a column for each class."""

    forest: Forest
    sizes: Integers  # How many training items reached each node.
    boosted: bool  # Whether the values are log-odds to add up, or shares to average.

    def probabilities(self, features: Floats) -> Floats:
        mean = self.forest.predict(features)
        return softmax(mean * len(self.forest.roots)) if self.boosted else mean


def fit_trees(estimator: Any, features: Any, labels: Integers, classes: int) -> TreeClassifier:
    """Fit a scikit-learn tree or random forest."""
    estimator.fit(features, labels)
    trees = [member.tree_ for member in getattr(estimator, "estimators_", [estimator])]
    columns = np.eye(classes)[estimator.classes_]
    return _joined(trees, [tree.value[:, 0] @ columns for tree in trees], boosted=False)


def boost_stumps(features: Floats, labels: Integers, classes: int, rounds: int) -> TreeClassifier:
    """Multi-class LogitBoost (Friedman et al. 2000), with one split for all classes a round."""
    from sklearn.tree import DecisionTreeRegressor

    truth = np.eye(classes)[labels]
    scores = np.zeros(truth.shape)
    trees, values = [], []
    for _ in range(rounds):
        chances = softmax(scores)
        stump = DecisionTreeRegressor(max_depth=1, random_state=0).fit(features, truth - chances)
        at_node = np.eye(stump.tree_.node_count)[stump.apply(features)]
        step = at_node.T @ (truth - chances) / (at_node.T @ (chances * (1 - chances)) + 1)
        values.append(step * (classes - 1) / classes)
        trees.append(stump.tree_)
        scores += at_node @ values[-1]
    return _joined(trees, values, boosted=True)


def _joined(trees: Sequence[Any], values: Sequence[Floats], boosted: bool) -> TreeClassifier:
    sizes = np.concatenate([tree.n_node_samples for tree in trees])
    return TreeClassifier(join_trees(trees, np.vstack(values)), sizes, boosted)
