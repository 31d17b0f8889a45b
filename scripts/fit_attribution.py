"""Refit the weights that turn the evidence of `attribute` into probabilities.

BELLETRIST_DATA=... python -m scripts.fit_attribution
"""

import json
from itertools import product

import numpy as np
from scipy.optimize import minimize

from belletrist.clustering.candidates import CALIBRATION, EVIDENCE, probabilities
from benchmarks.clustering_corpora import (
    attribution_trial,
    authors_of,
    development_books,
    draw_books,
    profiles_of,
)
from benchmarks.measure import data_folder

# Words of each known and each unknown book; None is the whole of it.
LENGTHS = [(None, None)] * 4 + [
    (None, 20_000),
    (None, 5000),
    (None, 1000),
    (20_000, 20_000),
    (5000, 5000),
    (5000, None),
    (1000, 1000),
]
# Numbers of candidates, each with its number of trials.
CANDIDATES = {2: 24, 3: 12, 5: 8, 10: 6, 25: 4, 50: 2}


def make_trials() -> list[tuple[np.ndarray, np.ndarray]]:
    files = development_books(data_folder() / "goodreads-success", 100_000)
    authors, random = authors_of(files), np.random.default_rng(0)
    profiles = {words: profiles_of(files, words) for words in set(np.ravel(LENGTHS))}
    trials = []
    for (known, unknown), (count, repeats) in product(LENGTHS, CANDIDATES.items()):
        for _ in range(repeats):
            most = 1 + random.choice([1, 2, 2, 3, 4, 8])
            drawn = draw_books(authors, random, count, most, 3 if most > 2 and count < 25 else 2)
            trials.append(
                attribution_trial(authors, profiles[known], profiles[unknown], drawn, random)
            )
    return trials


def fit(trials: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """A conditional logit, in which "none of them" has log-odds 0."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, gradient = 0.0, np.zeros_like(weights)
        for evidence, answers in trials:
            chances, right = probabilities(evidence, weights), (range(len(answers)), answers)
            total -= np.log(chances[right] + 1e-300).sum()
            chances[right] -= 1
            gradient += np.einsum("ba,bae->e", chances[:, :-1], evidence)
        return total, gradient

    return minimize(loss, np.zeros(len(EVIDENCE)), jac=True).x


if __name__ == "__main__":
    trials = make_trials()
    model = {
        "format_version": 1,
        "questions": sum(len(answers) for _, answers in trials),
        "weights": dict(zip(EVIDENCE, fit(trials).round(3).tolist(), strict=True)),
    }
    CALIBRATION.write_text(json.dumps(model, indent=2) + "\n", encoding="utf-8")
    print(model)
