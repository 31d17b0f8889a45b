"""How pleasant a word is, from -4 to 4, as VADER's raters judged it."""

from functools import cache

from belletrist.packed import unpack_words
from belletrist.resources.shipped import load_table
from belletrist.resources.words import FUNCTION_WORDS

# In fiction these are mostly a title or a form of address, and no feeling.
_NOT_FEELINGS = FUNCTION_WORDS | {"miss", "dear", "pretty", "matter", "sure", "number", "hand"}


@cache
def load_valence() -> dict[str, float]:
    table = load_table("valence")
    ratings = zip(unpack_words(table["words"]), table["ratings"].tolist(), strict=True)
    return {word: rating for word, rating in ratings if word not in _NOT_FEELINGS}
