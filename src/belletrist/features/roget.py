"""The `roget` set: how often a book uses each of Roget's concepts."""

from collections.abc import Sequence

from belletrist.features.counting import count_groups, unit_length
from belletrist.reading.book import Book
from belletrist.resources.roget import load_roget
from belletrist.running.cache import Arrays
from belletrist.text.tokens import Tokens


class RogetSet:
    cache_key = "roget 1"

    @property
    def columns(self) -> Sequence[str]:
        return load_roget().lexicon.groups

    def __call__(self, book: Book, tokens: Tokens) -> Arrays:
        return {"values": unit_length(count_groups(tokens, load_roget().lexicon))}
