"""The input rows that make up each word's vector.

N-grams that occur in exactly the same words always get the same update, so one row can hold their
sum and move by their number times that update. This is exact, and leaves about a third of the rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belletrist.resources.subwords import ngram_buckets


class Subwords(NamedTuple):
    """Word `i` is the sum of `rows[offsets[i]:offsets[i + 1]]`, over `ngram_counts[i]`."""

    offsets: NDArray[np.uint32]
    rows: NDArray[np.uint32]
    ngram_counts: NDArray[np.float32]
    merged: NDArray[np.float32]  # For each row, how many of fastText's rows it stands for.


def merge_subwords(words: Sequence[str]) -> Subwords:
    size = len(words)
    offsets, buckets = ngram_buckets(words)
    owners = np.repeat(np.arange(size), np.diff(offsets))
    # A word's own row comes before all buckets. An n-gram repeated within a word counts once,
    # or a long "aaaaah" would take steps large enough to diverge.
    pairs = np.concatenate([np.arange(size) * (size + 1), (buckets + size) * size + owners])
    sources, owners = np.divmod(_sorted_set(pairs), size)
    firsts = np.flatnonzero(np.diff(sources, prepend=-1))

    # Sets of words are compared by the sums of random 64-bit tags.
    tags = np.random.PCG64(0).random_raw(size)
    _, row_of_source, merged = np.unique(
        np.add.reduceat(tags[owners], firsts), return_inverse=True, return_counts=True
    )
    row_of_pair = np.repeat(row_of_source, np.diff(firsts, append=len(sources)))
    users, rows = np.divmod(_sorted_set(owners * len(merged) + row_of_pair), len(merged))
    return Subwords(
        offsets=np.searchsorted(users, np.arange(size + 1)).astype(np.uint32),
        rows=rows.astype(np.uint32),
        ngram_counts=(np.bincount(owners) - 1).astype(np.float32),
        merged=merged.astype(np.float32),
    )


def _sorted_set(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    numbers = np.sort(numbers)  # Many times faster than np.unique's hash table.
    return numbers[np.diff(numbers, prepend=-1) > 0]
