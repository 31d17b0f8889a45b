"""fastText's character n-grams, hashed to the buckets that fastText gives them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from belletrist.compiled import kernel


def ngram_buckets(
    words: Sequence[str], shortest: int = 3, longest: int = 6, buckets: int = 2_000_000
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Offsets and buckets: word `i` has `buckets[offsets[i]:offsets[i + 1]]`."""
    spelt = [f"<{word}>".encode(errors="surrogatepass") for word in words]
    ends = np.cumsum([0, *map(len, spelt)], dtype=np.int64)
    offsets = np.zeros(len(words) + 1, np.int64)
    found = np.empty(ends[-1] * max(0, longest - max(shortest, 1) + 1), np.int64)
    _hash_ngrams(np.frombuffer(b"".join(spelt), np.int8), ends, shortest, longest, offsets, found)
    return offsets, found[: offsets[-1]] % buckets


@kernel
def _hash_ngrams(
    text: NDArray[np.int8],
    ends: NDArray[np.int64],
    shortest: int,
    longest: int,
    offsets: NDArray[np.int64],
    found: NDArray[np.int64],
) -> None:
    count = 0
    for word in range(len(ends) - 1):
        first, end = ends[word], ends[word + 1]
        for start in range(first, end):
            if text[start] & 0xC0 == 0x80:  # The middle of a UTF-8 character.
                continue
            state, length = 2166136261, 0
            for at in range(start, end):
                # FNV-1a on signed bytes, as in fastText.
                state = ((state ^ text[at]) & 0xFFFFFFFF) * 16777619 & 0xFFFFFFFF
                if at + 1 < end and text[at + 1] & 0xC0 == 0x80:
                    continue
                length += 1
                if length > longest:
                    break
                lone_bracket = length == 1 and (start == first or at + 1 == end)
                if length >= shortest and not lone_bracket:
                    found[count] = state
                    count += 1
        offsets[word + 1] = count
