"""The tables that ship inside the package."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

DATA = Path(__file__).with_name("data")


def load_table(name: str) -> dict[str, NDArray[Any]]:
    with np.load(DATA / f"{name}.npz") as stored:
        return dict(stored)
