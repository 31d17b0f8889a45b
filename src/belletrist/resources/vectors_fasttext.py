"""The user's fastText vectors, from a `.vec` text file or a `.bin` model."""

import mmap
import re
import struct
from collections.abc import Callable, Container, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belletrist.errors import InputError
from belletrist.resources.subwords import ngram_buckets
from belletrist.running.progress import tracked

# Published files list millions of words, commonest first. Beyond this many, only the wanted ones
# are kept.
COMMONEST_WORDS = 200_000
MAX_DIMENSIONS = 1024

_MAGIC = struct.pack("<i", 793712314)
# Magic, version, twelve settings, the sampling threshold, then the dictionary's sizes.
_HEADER = struct.Struct("<14id3i2q")
_MATRIX = struct.Struct("<?2q")
_ENTRY_TAIL = 10  # A word's terminator, count and type.
_LONGEST_LINE = 64 * MAX_DIMENSIONS
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")

Vector = NDArray[np.float32]
# Each word of a file, with the means to get its vector should it be kept.
Entries = Iterator[tuple[str, Callable[[], Vector]]]


def read_fasttext(path: Path, wanted: Container[str]) -> tuple[list[str], NDArray[np.float16]]:
    """Lower-case words and their unit vectors. `Rose` stands in for `rose` only if it is absent."""
    with path.open("rb") as file:
        binary = file.read(len(_MAGIC)) == _MAGIC
    kept: dict[str, bytes] = {}
    entries = _bin_entries(path) if binary else _vec_entries(path)
    for rank, (spelling, get) in enumerate(tracked(entries, "Reading word vectors", None)):
        word = spelling.casefold().replace("’", "'")
        needed = spelling == word if word in kept else rank < COMMONEST_WORDS or word in wanted
        if needed and _WORD.fullmatch(word):
            vector = get()
            length = np.sqrt(np.square(vector, dtype=np.float64).sum())
            if not np.isfinite(length):
                raise InputError(f"{path} is damaged: the vector of {word!r} is not all numbers.")
            if length > 0:
                kept[word] = (vector / length).astype(np.float16).tobytes()
    if not kept:
        raise InputError(f"{path} holds no word vectors.")
    return list(kept), np.frombuffer(b"".join(kept.values()), np.float16).reshape(len(kept), -1)


def _vec_entries(path: Path) -> Entries:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        header = re.fullmatch(r"\s*([0-9]+)\s+([0-9]+)\s*", file.readline(100))
        if not header:
            raise InputError(
                f"{path} is not a fastText .bin, or a .vec file in UTF-8 whose first line gives "
                "the numbers of words and dimensions; if it is an archive, unpack it first."
            )
        promised, dimensions = map(int, header.groups())
        _check_dimensions(path, dimensions)

        def parse(number: int, text: str) -> Vector:
            try:
                return np.array(text.split(), np.float32).reshape(dimensions)
            except ValueError:
                message = f"Line {number} of {path} is not a word and {dimensions} numbers."
                raise InputError(message) from None

        found = 0
        for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), 2):
            if not line.isspace():
                word, _, numbers = line.partition(" ")
                found += 1
                yield word, partial(parse, number, numbers)
    if found < promised:
        raise InputError(
            f"{path} is cut short: it has {found:,} of the {promised:,} words that its first "
            "line promises."
        )


def _bin_entries(path: Path) -> Entries:
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    try:
        header = _HEADER.unpack_from(data)
        buckets, shortest, longest = header[10:13]
        entry_count, word_count, _, _, pruned = header[15:]
        words, at = [], _HEADER.size
        for _ in range(entry_count):
            end = data.find(b"\0", at)
            if end < 0:
                raise ValueError
            words.append(data[at:end].decode(errors="replace"))
            at = end + _ENTRY_TAIL
        at += 8 * max(pruned, 0)
        quantised, rows, dimensions = _MATRIX.unpack_from(data, at)
        if not quantised:
            if rows != word_count + buckets or buckets < 0 or not 0 <= longest <= 64:
                raise ValueError
            flat = np.frombuffer(data, "<f4", rows * dimensions, at + _MATRIX.size)
            matrix = flat.reshape(rows, dimensions)
    except (struct.error, ValueError, OverflowError):
        raise InputError(f"{path} is a damaged or incomplete fastText model.") from None
    if quantised:
        raise InputError(f"{path} is a quantised model; give the full .bin or the .vec file.")
    _check_dimensions(path, dimensions)

    def compose(row: int) -> Vector:
        vector: Vector = matrix[row]
        if buckets:
            _, ngrams = ngram_buckets([words[row]], shortest, longest, buckets)
            vector = vector + matrix[word_count + ngrams].sum(axis=0)
        return vector

    for row, word in enumerate(words[:word_count]):
        yield word, partial(compose, row)


def _check_dimensions(path: Path, dimensions: int) -> None:
    if not 2 <= dimensions <= MAX_DIMENSIONS:
        raise InputError(
            f"{path} has {dimensions:,} dimensions; 2 to {MAX_DIMENSIONS} can be used."
        )
