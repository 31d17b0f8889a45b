"""Streams of items and of result rows, in batches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

Item = TypeVar("Item")

ROWS_PER_BATCH = 512


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def rows_to_columns(
    rows: Iterable[Sequence[Any]], names: Sequence[str]
) -> Iterator[dict[str, list[Any]]]:
    """Batches of named columns; one with no rows if there are none, so a header is written."""
    columns = None
    for batch in batches(rows, ROWS_PER_BATCH):
        columns = dict(zip(names, map(list, zip(*batch, strict=True)), strict=True))
        yield columns
    if columns is None:
        yield {name: [] for name in names}
