"""How common a phrase is in ordinary English, in lower case and as a proper name."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belletrist.catalogue.spelling import Keys, find_sorted
from belletrist.forum.linking.prose import Prose
from belletrist.learning.store import load_model, save_model

SHIPPED = Path(__file__).parent / "shipped"
LONGEST_PHRASE = 4
_STEPS = 16  # Stored logarithms are whole numbers of 1/16.


@dataclass(frozen=True)
class Phrases:
    keys: NDArray[np.uint32]
    logs: NDArray[np.uint8]  # For each key: passages with it in lower case, and capitalised.

    def commonness(self, keys: Keys) -> NDArray[np.float32]:
        """log(1 + passages) for each phrase: a column for lower case, and one for capitals."""
        short = keys.astype(np.uint32)
        order = np.argsort(short)  # Sorted searches stay in the processor's cache.
        place, found = find_sorted(self.keys, short[order])
        logs = np.zeros((len(keys), 2), np.float32)
        logs[order[found]] = self.logs[place[found]] / _STEPS
        return logs

    def save(self, folder: Path, sources: list[str]) -> None:
        arrays = {"key_steps": np.diff(self.keys, prepend=np.uint32(0)), "logs": self.logs}
        save_model(folder, "phrases", 1, {"sources": sources}, arrays)


@cache
def shipped_phrases() -> Phrases:
    arrays = load_model(SHIPPED / "phrases", "phrases", 1).arrays
    return Phrases(np.cumsum(arrays["key_steps"], dtype=np.uint32), arrays["logs"])


def count_phrases(batches: Iterable[list[str]], fewest: int) -> Phrases:
    """Keep the phrases of up to four words that stand in at least `fewest` passages."""
    found: tuple[list[NDArray[np.uint32]], ...] = ([], [])
    for passages in batches:
        prose = Prose(passages)
        for size in range(1, LONGEST_PHRASE + 1):
            first = np.flatnonzero(~prose.blank)
            first = first[prose.count(~prose.joined, first + 1, first + size) == 0]
            stop = first + size
            entries = prose.text_of[first] << 32 | prose.keys(first, stop).astype(np.uint32)
            lower = prose.count(prose.capital, first, stop) == 0
            proper = prose.marked[first] & prose.capital[stop - 1]
            for kept, chosen in zip(found, (lower, proper), strict=True):
                kept.append(np.unique(entries[chosen]).astype(np.uint32))
    tallies = [np.unique(np.concatenate(kept), return_counts=True) for kept in found]
    keys = np.union1d(*(distinct[counts >= fewest] for distinct, counts in tallies))
    logs = np.zeros((len(keys), 2), np.uint8)
    for column, (distinct, counts) in enumerate(tallies):
        place, present = find_sorted(distinct, keys)
        logs[present, column] = np.round(np.log1p(counts[place[present]]) * _STEPS)
    return Phrases(keys, logs)
