"""Which words a book uses as names."""

import numpy as np
from numpy.typing import NDArray

from belletrist.resources.words import FUNCTION_WORDS
from belletrist.text.tokens import AFTER_BREAK, CAPITAL, Tokens

MOSTLY = 0.8


def name_types(tokens: Tokens) -> NDArray[np.bool_]:
    """For each type, whether it mostly has a capital where a sentence calls for none."""
    types = len(tokens.vocabulary)
    inside = tokens.flags & AFTER_BREAK == 0
    inside[1:] &= (tokens.is_word | tokens.among(",;")).take(tokens.ids[:-1])
    uses = np.bincount(tokens.ids[inside], minlength=types)
    capitals = np.bincount(tokens.ids[inside & (tokens.flags & CAPITAL > 0)], minlength=types)
    if capitals.sum() > MOSTLY * uses.sum():  # A text in capitals.
        return np.zeros(types, np.bool_)
    return (capitals > MOSTLY * uses) & ~tokens.among(FUNCTION_WORDS)
