"""The default method: ridge regression of the rating on genre, length and word use."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from belletrist.learning.metrics import Floats
from belletrist.learning.ridge import fit_leaving_groups_out
from belletrist.success.controls import Controls, genre_shares
from belletrist.success.methods.base import Fitted, Tuning
from belletrist.success.profiles import Profiles, positions
from belletrist.success.sample import Sample

VOCABULARY = 15_000
# Both are chosen by leaving out each training author in turn: how much the words may explain
# against the noise, and how much of a word's effect may differ between genres.
STRENGTHS = (0.5, 1.5, 4.0, 10.0)
GENRE_SHARES = (0.0, 0.5)
_MOST_DEVIATIONS = 4
_MOST_TARGET_DEVIATIONS = 1.5

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class WordSpace:
    """Books as unit vectors of standardised square-root word rates, as in Cosine Delta."""

    words: list[str]
    means: Matrix
    deviations: Matrix

    @classmethod
    def fit(cls, books: Profiles, size: int) -> "WordSpace":
        words = books.widespread_words(size) if size else []
        roots = _root_rates(books, positions(words))
        return cls(words, roots.mean(axis=0), roots.std(axis=0) + np.float32(1e-9))

    @cached_property
    def columns(self) -> dict[str, int]:
        return positions(self.words)

    def vectors(self, books: Profiles) -> Matrix:
        vectors = _root_rates(books, self.columns)
        vectors -= self.means
        vectors /= self.deviations
        vectors.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS, out=vectors)
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + np.float32(1e-9)
        return vectors


def _root_rates(books: Profiles, columns: dict[str, int]) -> Matrix:
    return np.sqrt(books.count_matrix(columns) / books.lengths[:, None].astype(np.float32))


@dataclass(frozen=True)
class WordScorer:
    """`word_weights` has a row that all genres share, then a row that each genre adds."""

    space: WordSpace
    word_weights: Matrix
    controls: Controls
    control_weights: Floats

    def effects(self, vectors: Matrix, design: Floats) -> Floats:
        """What each word adds to each book's score."""
        return np.asarray(vectors * (genre_shares(design) @ self.word_weights), np.float64)

    def score(self, books: Profiles) -> Floats:
        design = self.controls.design(books.genres, books.lengths)
        writing = self.effects(self.space.vectors(books), design).sum(axis=1)
        return np.asarray(writing + design @ self.control_weights)

    def weights(self, books: Profiles) -> dict[str, float]:
        mix = genre_shares(self.controls.design(books.genres, books.lengths)).mean(axis=0)
        return dict(zip(self.space.words, (mix @ self.word_weights).tolist(), strict=True))


@dataclass(frozen=True)
class Regression:
    """The training books as the ridge sees them."""

    vectors: Matrix
    design: Floats
    targets: Floats

    @classmethod
    def of(cls, sample: Sample, space: WordSpace, controls: Controls) -> "Regression":
        targets = (sample.targets - sample.targets.mean()) / (sample.targets.std() or 1)
        return cls(
            space.vectors(sample.books),
            controls.design(sample.books.genres, sample.books.lengths),
            targets.clip(-_MOST_TARGET_DEVIATIONS, _MOST_TARGET_DEVIATIONS),
        )

    @cached_property
    def _similarity(self) -> Floats:
        return (self.vectors @ self.vectors.T).astype(np.float64)

    def _loadings(self, strength: float, genre_share: float) -> Floats:
        shares = genre_shares(self.design)
        return np.asarray(strength * shares * [1 - genre_share, *[genre_share] * len(shares.T[1:])])

    def gram(self, strength: float, genre_share: float) -> Floats:
        overlap = self._loadings(strength, genre_share) @ genre_shares(self.design).T
        return self._similarity * overlap + self.design @ self.design.T

    def primal(self, dual: Floats, strength: float, genre_share: float) -> tuple[Matrix, Floats]:
        """The weights of the words and of the controls."""
        loaded = self._loadings(strength, genre_share).T * dual
        return loaded.astype(np.float32) @ self.vectors, dual @ self.design


def fit_words(sample: Sample, tuning: Tuning, vocabulary: int = VOCABULARY) -> Fitted:
    space, controls = WordSpace.fit(sample.books, vocabulary), Controls.fit(sample.books)
    problem = Regression.of(sample, space, controls)
    fits = {
        setting: fit_leaving_groups_out(problem.gram(*setting), problem.targets, sample.groups)
        for setting in (product(STRENGTHS, GENRE_SHARES) if vocabulary else [(0.0, 0.0)])
    }
    best = min(fits, key=lambda setting: np.square(fits[setting][1] - problem.targets).sum())
    dual, held_out = fits[best]
    word_weights, control_weights = problem.primal(dual, *best)
    scorer = WordScorer(space, word_weights, controls, control_weights)
    return Fitted(scorer, held_out, {"strength": best[0], "genre_share": best[1]})


def fit_genre_and_length(sample: Sample, tuning: Tuning) -> Fitted:
    """The baseline: the same model with no words."""
    return fit_words(sample, tuning, vocabulary=0)
