"""Counts as departures from what a book of that length would be expected to show."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from belletrist.clustering.arrays import Floats, Integers

# Words come in bursts, so counts are taken as negative binomial, with this shape.
_SHAPE = 4
_LOWEST, _HIGHEST, _STEPS_PER_UNIT = -9, 6, 32
_ROWS_AT_ONCE = 32
# Style is many small preferences. A few extreme words are a book's subject, and are held back.
_LIMIT = 2


@dataclass(frozen=True)
class Scale:
    """Standardises the counts of any book by what was seen in a reference set."""

    rates: Floats
    centre: Floats
    spread: Floats

    def apply(self, counts: Floats, size: int) -> Floats:
        residuals = _residuals(counts[None], np.array([size]), self.rates)[0]
        return np.asarray(np.clip((residuals - self.centre) / self.spread, -_LIMIT, _LIMIT))


def standardise(counts: Floats, sizes: Integers) -> tuple[Floats, Scale]:
    """Z-scores of the books' residuals, and the scale that made them."""
    books = len(sizes)
    rates = np.maximum((1 / sizes).astype(np.float32) @ counts / books, 1e-12)
    scores = np.empty_like(counts)
    for start in range(0, books, _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        scores[rows] = _residuals(counts[rows], sizes[rows], rates)
    centre = scores.mean(axis=0)
    scores -= centre
    # One imagined book of unit variance keeps a chance agreement of a few from counting as a law.
    spread = np.sqrt((np.einsum("ij,ij->j", scores, scores) + 1) / (books + 1))
    scores /= spread
    return np.clip(scores, -_LIMIT, _LIMIT, out=scores), Scale(rates, centre, spread)


def _residuals(counts: Floats, sizes: Integers, rates: Floats) -> Floats:
    """The root of observed over expected, less its own mean, in standard deviations.

    The root tames bursts. Its mean falls as texts get shorter, so without this correction
    short books would cluster with short books.
    """
    means, deviations = _root_moments()
    expected = sizes.astype(np.float32)[:, None] * rates
    steps = (np.log(expected) - _LOWEST) * _STEPS_PER_UNIT + 0.5
    places = steps.clip(0, len(means) - 1).astype(np.intp)
    return np.asarray((np.sqrt(counts / expected) - means.take(places)) / deviations.take(places))


@cache
def _root_moments() -> tuple[Floats, Floats]:
    """Mean and deviation of sqrt(count / expected), on a grid of log expected counts."""
    expected = np.exp(np.arange(_LOWEST, _HIGHEST, 1 / _STEPS_PER_UNIT))[:, None]
    counts = np.arange(1, 2500)
    odds = expected / (_SHAPE + expected)
    chances = (1 - odds) ** _SHAPE * np.cumprod(odds * (counts + _SHAPE - 1) / counts, axis=1)
    means = chances @ np.sqrt(counts) / np.sqrt(expected[:, 0])
    return means.astype(np.float32), np.sqrt(1 - means**2).astype(np.float32)
