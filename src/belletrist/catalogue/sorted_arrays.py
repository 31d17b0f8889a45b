"""Ranges and searches over many items at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]


def expand(starts: Indexes, stops: Indexes) -> tuple[Indexes, Indexes]:
    """Every member of several ranges: which range it is in, and its value."""
    sizes = stops - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (stops - np.cumsum(sizes))[owner]


def find_sorted(table: NDArray[Any], wanted: NDArray[Any]) -> tuple[Indexes, Mask]:
    """Where each wanted value stands in a sorted table, and whether it is there."""
    positions = np.zeros(len(wanted), np.intp)
    if not len(table):
        return positions, positions.astype(bool)
    order = np.argsort(wanted)  # Searches in order stay in the processor's cache.
    positions[order] = np.minimum(np.searchsorted(table, wanted[order]), len(table) - 1)
    return positions, table[positions] == wanted


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """As `np.unique`, whose hash table is several times slower on scattered integers."""
    ordered = np.sort(values)
    return np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])


def bucket_starts(keys: NDArray[Any]) -> NDArray[np.uint32]:
    """A directory of sorted hashes by their top bits, with a few keys to a bucket."""
    bits = max(len(keys) // 2, 1).bit_length()
    buckets = (keys >> (keys.itemsize * 8 - bits)).astype(np.intp)
    return np.append(0, np.cumsum(np.bincount(buckets, minlength=1 << bits))).astype(np.uint32)


def find_hashed(
    keys: NDArray[Any], starts: NDArray[np.uint32], wanted: NDArray[Any]
) -> tuple[Indexes, Indexes]:
    """The positions of each wanted hash and of every equal key, in constant time for each."""
    bits = (len(starts) - 1).bit_length() - 1
    buckets = (wanted >> (keys.itemsize * 8 - bits)).astype(np.intp)
    query, entry = expand(starts[buckets].astype(np.intp), starts[buckets + 1].astype(np.intp))
    equal = np.flatnonzero(keys[entry] == wanted[query])
    return query[equal], entry[equal]
