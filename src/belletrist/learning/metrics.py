"""Scores, computed for many weightings of the items at once so that bootstraps are cheap."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

METRICS = ("accuracy", "weighted_f1", "macro_f1", "roc_auc")


def weighted_scores(
    labels: Integers, predicted: Integers, scores: Floats, weights: Floats
) -> dict[str, Floats]:
    """Each metric for each row of `weights`. `scores` has a column for each class."""
    classes = np.arange(scores.shape[1])
    truth, guess = labels[:, None] == classes, predicted[:, None] == classes
    support, guessed, hits = weights @ truth, weights @ guess, weights @ (truth & guess)
    present = support + guessed > 0
    f1 = 2 * hits / np.where(present, support + guessed, 1)
    rated = classes[-1:] if len(classes) == 2 else classes
    areas = np.array([weighted_auc(truth[:, c], scores[:, c], weights) for c in rated])
    with np.errstate(invalid="ignore"):
        return {
            "accuracy": hits.sum(axis=1) / support.sum(axis=1),
            "weighted_f1": (f1 * support).sum(axis=1) / support.sum(axis=1),
            "macro_f1": f1.sum(axis=1) / present.sum(axis=1),
            "roc_auc": np.nansum(areas, axis=0) / np.isfinite(areas).sum(axis=0),
        }


def weighted_auc(positive: NDArray[np.bool_], scores: Floats, weights: Floats) -> Floats:
    """The area under the ROC curve for each row of `weights`; NaN where a class is absent."""
    order = np.argsort(scores, kind="stable")
    ties = np.flatnonzero(np.diff(scores[order], prepend=-np.inf))
    ordered = weights[:, order]
    positives = np.add.reduceat(ordered * positive[order], ties, axis=1)
    negatives = np.add.reduceat(ordered, ties, axis=1) - positives
    beaten = np.cumsum(negatives, axis=1) - negatives / 2
    with np.errstate(invalid="ignore", divide="ignore"):
        pairs = positives.sum(axis=1) * negatives.sum(axis=1)
        return np.asarray((positives * beaten).sum(axis=1) / pairs)


def roc_auc(labels: Integers, scores: Floats) -> float:
    return float(weighted_auc(labels > 0, scores, np.ones((1, len(labels))))[0])


def calibration_error(labels: Integers, probabilities: Floats, bins: int = 5) -> float:
    """Mean gap between forecast and outcome, over bins that hold equally many items."""
    parts = np.array_split(np.argsort(probabilities, kind="stable"), bins)
    return float(sum(abs((labels[p] - probabilities[p]).sum()) for p in parts) / len(labels))


def bootstrap_weights(groups: Integers, draws: int, seed: int = 0) -> Floats:
    """How often each item is drawn when whole groups are resampled; a row for each draw."""
    names, members = np.unique(groups, return_inverse=True)
    chances = np.full(len(names), 1 / len(names))
    drawn = np.random.default_rng(seed).multinomial(len(names), chances, size=draws)
    return drawn[:, members].astype(np.float64)


def interval(samples: Floats) -> tuple[float, float]:
    """The middle 95% of the finite samples."""
    finite = samples[np.isfinite(samples)]
    if not len(finite):
        return np.nan, np.nan
    low, high = np.quantile(finite, [0.025, 0.975])
    return float(low), float(high)
