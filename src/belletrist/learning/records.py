"""Dataclasses of arrays, numbers and word lists, to and from a model's flat arrays.

The field names are thus part of the stored format.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray

from belletrist.packed import pack_words, unpack_words

Record = TypeVar("Record")


def to_arrays(record: Any, prefix: str) -> dict[str, NDArray[Any]]:
    arrays: dict[str, NDArray[Any]] = {}
    for field in fields(record):
        name, value = f"{prefix}.{field.name}", getattr(record, field.name)
        if is_dataclass(value):
            arrays |= to_arrays(value, name)
        else:
            arrays[name] = pack_words(value) if isinstance(value, list) else np.asarray(value)
    return arrays


def from_arrays(kind: type[Record], arrays: Mapping[str, NDArray[Any]], prefix: str) -> Record:
    values: dict[str, Any] = {}
    for field, hint in get_type_hints(kind).items():
        name = f"{prefix}.{field}"
        if isinstance(hint, type) and is_dataclass(hint):
            values[field] = from_arrays(hint, arrays, name)
        elif hint == list[str]:
            values[field] = unpack_words(arrays[name])
        else:
            values[field] = arrays[name] if arrays[name].ndim else arrays[name].item()
    return kind(**values)
