"""What every feature set has in common."""

from collections.abc import Sequence
from typing import Protocol

from belletrist.text.mapping import BookJob


class FeatureSet(BookJob, Protocol):
    """A job whose result holds `values`: one number for each of `columns`, NaN if undefined."""

    @property
    def columns(self) -> Sequence[str]: ...
