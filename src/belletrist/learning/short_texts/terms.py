"""The terms of a short text: its words and marks, their pairs, and runs of four letters."""

import re
from functools import lru_cache
from itertools import chain, pairwise

KINDS = ("words", "pairs", "letters")

_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)?|[^\w\s]")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_RUN = 4
_KEY_WORDS = 25


def tokens_of(text: str) -> list[str]:
    """Lower-case words, numbers and punctuation marks."""
    whole = text.encode(errors="replace").decode()  # JSON can hold half a surrogate pair.
    return _TOKEN.findall(whole.lower().translate(_PLAIN_QUOTES))


def common_words(text: str) -> list[str]:
    """The words that are not written as names, in lower case."""
    tokens = _TOKEN.findall(text.translate(_PLAIN_QUOTES))
    return [t.lower() for t in tokens if t[0].islower() or (t[0].isalpha() and not t[:2].istitle())]


@lru_cache(maxsize=1 << 15)
def letter_runs(word: str) -> tuple[str, ...]:
    padded = f" {word} "
    return tuple(padded[start : start + _RUN] for start in range(len(padded) - _RUN + 1))


def terms_of(tokens: list[str]) -> dict[str, set[str]]:
    """The distinct terms of each kind. In a short text, a repeat says little more."""
    words = set(tokens)
    return {
        "words": words,
        "pairs": set(map(" ".join, pairwise(["^", *tokens]))),
        "letters": set(chain.from_iterable(map(letter_runs, words))),
    }


def opening_and_end(text: str) -> tuple[str, str]:
    """Two keys, of which copies of a text share one even after an edit at either end."""
    words = [token for token in tokens_of(text) if token[0].isalnum()]
    return " ".join(words[:_KEY_WORDS]), " ".join(words[-_KEY_WORDS:])
