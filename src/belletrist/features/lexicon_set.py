"""A frequency set over a lexicon that does not ship with the package."""

from belletrist.features.counting import count_groups, unit_length
from belletrist.features.roget import RogetSet
from belletrist.reading.book import Book
from belletrist.resources.lexicon import Lexicon
from belletrist.running.cache import Arrays, cache_key
from belletrist.text.tokens import Tokens


class LexiconSet:
    """Carries its lexicon, to workers that lack the file, and is cached by its contents."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.columns = lexicon.groups
        arrays = lexicon.offsets.tobytes() + lexicon.members.tobytes()
        digest = cache_key(arrays, repr((lexicon.groups, lexicon.entries)))
        self.cache_key = f"counted like {RogetSet.cache_key} {digest}"

    def __call__(self, book: Book, tokens: Tokens) -> Arrays:
        return {"values": unit_length(count_groups(tokens, self.lexicon))}
