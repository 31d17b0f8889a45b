"""What every method provides."""

from dataclasses import dataclass, field
from typing import Protocol

from belletrist.learning.metrics import Floats
from belletrist.success.profiles import Profiles


class Scorer(Protocol):
    """A fitted method: a dataclass of arrays. Higher scores mean likelier success."""

    def score(self, books: Profiles) -> Floats: ...

    def weights(self, books: Profiles) -> dict[str, float]:
        """Each feature's signed weight, given the training books."""


@dataclass(frozen=True)
class Tuning:
    """`sizes` is how many feature subsets the SVM tries; 0 means all."""

    seed: int = 0
    sizes: int = 12


@dataclass(frozen=True)
class Fitted:
    """`held_out` has each training book's score from a fit without its group."""

    scorer: Scorer
    held_out: Floats
    chosen: dict[str, float] = field(default_factory=dict)
    curve: dict[int, float] = field(default_factory=dict)  # Weighted F1 by subset size.
