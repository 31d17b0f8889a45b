"""What the user may set when a book's vectors are trained."""

from dataclasses import dataclass
from numbers import Integral

from belletrist.errors import UsageError

_ALLOWED = {"dimensions": (2, 1000), "epochs": (1, 1000), "min_count": (1, None), "seed": (0, None)}


@dataclass(frozen=True)
class Training:
    """The defaults are those of Saba et al. (2021)."""

    dimensions: int = 300
    epochs: int = 50
    min_count: int = 2
    seed: int = 0

    def __post_init__(self) -> None:
        for name, (low, high) in _ALLOWED.items():
            value = getattr(self, name)
            if not isinstance(value, Integral) or not low <= int(value) <= (high or int(value)):
                span = f"from {low} to {high}" if high else f"of at least {low}"
                what = name.replace("min_", "minimum ")
                raise UsageError(f"The {what} must be a whole number {span}, not {value!r}.")
            object.__setattr__(self, name, int(value))
