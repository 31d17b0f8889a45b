"""Names for the array types that this package passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[Any]
Mask = NDArray[np.bool_]
