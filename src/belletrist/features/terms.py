"""The `terms` set: each common word's share of a book's words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from belletrist.errors import UsageError
from belletrist.packed import pack_words, unpack_words
from belletrist.reading.book import Book
from belletrist.running.cache import Arrays, cache_key
from belletrist.text.tokens import Tokens

DEFAULT_TERMS = 1000


@dataclass(frozen=True)
class TermsSet:
    terms: Sequence[str]

    @property
    def columns(self) -> list[str]:
        # The word "file" must not take the name of the column of files.
        return [f"{term}_" if term == "file" else term for term in self.terms]

    @property
    def cache_key(self) -> str:
        return cache_key("\n".join(self.terms).encode(), "terms 1")

    def __call__(self, book: Book, tokens: Tokens) -> Arrays:
        index = tokens.index
        counts = np.append(tokens.counts, 0)[[index.get(term, -1) for term in self.terms]]
        return {"values": counts / max(tokens.word_count, 1)}


@dataclass(frozen=True)
class CommonWords:
    """The job that gives a book's commonest words, in alphabetical order, and their shares."""

    limit: int

    def __post_init__(self) -> None:
        if self.limit < 1:
            raise UsageError("The number of terms must be at least 1.")

    @property
    def cache_key(self) -> str:
        return f"common words 1 {self.limit}"

    def __call__(self, book: Book, tokens: Tokens) -> Arrays:
        counts = tokens.counts * tokens.is_word
        least = max(1, np.sort(counts)[-self.limit :][0])
        kept = sorted(np.flatnonzero(counts >= least).tolist(), key=tokens.vocabulary.__getitem__)
        words = pack_words([tokens.vocabulary[type_id] for type_id in kept])
        return {"words": words, "shares": counts[kept] / max(tokens.word_count, 1)}


def commonest_terms(books: Iterable[Arrays], count: int) -> list[str]:
    """The words with the highest mean share, from each book's `CommonWords`."""
    totals: dict[str, int] = {}
    for book in books:
        # Whole numbers add up to the same in any order.
        words, parts = unpack_words(book["words"]), np.round(book["shares"] * 1e9).astype(np.int64)
        parts += np.fromiter(map(totals.get, words, repeat(0)), np.int64)
        totals.update(zip(words, parts.tolist(), strict=True))
    return sorted(totals, key=lambda word: (-totals[word], word))[:count]
