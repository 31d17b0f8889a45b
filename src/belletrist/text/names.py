"""Which words a book uses as names."""

import numpy as np
from numpy.typing import NDArray

from belletrist.compiled import kernel
from belletrist.resources.words import FUNCTION_WORDS
from belletrist.text.scan import PUNCTUATION
from belletrist.text.tokens import AFTER_BREAK, CAPITAL, Tokens

_NEVER_LOWER_CASE = 5
_ALL_CAPITALS = 0.8


def name_types(tokens: Tokens) -> NDArray[np.bool_]:
    """For each type, whether it is a name. An English function word never is."""
    found = name_uses(tokens) > 0
    words = [tokens.vocabulary[at] for at in np.flatnonzero(found).tolist()]
    found[found] = [word not in FUNCTION_WORDS and not _is_letter(word) for word in words]
    return found


def name_uses(tokens: Tokens) -> NDArray[np.int64]:
    """For each type, how often it is capitalised as a name, in any language.

    A name has a capital inside sentences more often than it has none, or never goes without
    one, as after "Mr.". A text in capitals has no names. German nouns count as names.
    """
    continues = tokens.is_word
    marks = np.flatnonzero(tokens.kinds == PUNCTUATION)
    continues[marks] = [tokens.vocabulary[at] == "," for at in marks.tolist()]
    capitals, inside = _count_capitals(tokens.ids, tokens.flags, continues)
    lower = tokens.counts - capitals
    is_name = (inside > lower) | ((lower == 0) & (capitals >= _NEVER_LOWER_CASE))
    return np.asarray(capitals * is_name * (capitals.sum() < _ALL_CAPITALS * tokens.word_count))


def _is_letter(word: str) -> bool:
    """As "O" and "I'm" are, but not "O'Neil"."""
    head, _, tail = word.partition("'")
    return len(head) == 1 and len(tail) <= 2


@kernel
def _count_capitals(
    ids: NDArray[np.int32], flags: NDArray[np.uint8], continues: NDArray[np.bool_]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    capitals, inside = np.zeros(len(continues), np.int64), np.zeros(len(continues), np.int64)
    for position in range(len(ids)):
        if flags[position] & CAPITAL:
            capitals[ids[position]] += 1
            if position and not flags[position] & AFTER_BREAK:
                inside[ids[position]] += continues[ids[position - 1]]
    return capitals, inside
