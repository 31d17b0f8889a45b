"""Which tokens are spoken."""

import numpy as np
from numpy.typing import NDArray

from belletrist.text.tokens import AFTER_BREAK, AFTER_SPACE, SINGLE_QUOTE, Tokens

# Words that begin with an apostrophe, which is no opening quote.
ELISIONS = frozenset(
    "em tis twas twere twill twould til cause bout n im er e ere ave ad ee".split()
)


def dialogue_mask(tokens: Tokens) -> NDArray[np.bool_]:
    """For each token, whether it is inside quotes, or in a paragraph that a dash opens.

    A book's speech is in double quotes, single quotes or dashes, whichever it uses most.
    """
    ids, flags = tokens.ids, tokens.flags
    quotes = np.flatnonzero(tokens.among('"').take(ids))
    before, after = ids.take(quotes - 1, mode="clip"), ids.take(quotes + 1, mode="clip")
    space_after = (flags.take(quotes + 1, mode="clip") & AFTER_SPACE > 0) | (quotes == len(ids) - 1)
    opens = (flags[quotes] & AFTER_SPACE > 0) | (
        tokens.among("—([:").take(before) & tokens.is_word.take(after)
    )
    opens &= ~space_after
    after_punctuation = ~opens & ~tokens.is_word.take(before)
    single = flags[quotes] & SINGLE_QUOTE > 0

    paragraphs = np.flatnonzero(flags & AFTER_BREAK)
    dashed = tokens.among("—").take(ids[paragraphs])
    singles, doubles = (int((after_punctuation & kind).sum()) for kind in (single, ~single))
    if np.count_nonzero(dashed) > max(singles, doubles, 2):
        return np.repeat(dashed, np.diff(paragraphs, append=len(ids)))

    if singles > doubles:
        elided = opens & tokens.among(ELISIONS).take(after) & (flags[quotes] & AFTER_BREAK == 0)
        chosen, surely_closes = single & ~elided, after_punctuation
    else:
        chosen, surely_closes = ~single, ~opens
    spoken = np.zeros(len(ids), np.bool_)
    for start, end in _speeches(
        quotes[chosen], opens[chosen], surely_closes[chosen], np.append(paragraphs, len(ids))
    ):
        spoken[start:end] = True
    return spoken


def _speeches(
    quotes: NDArray[np.intp],
    opens: NDArray[np.bool_],
    surely_closes: NDArray[np.bool_],
    paragraphs: NDArray[np.intp],
) -> list[tuple[int, int]]:
    """Pair the quotes. The mark in `the boys' room` closes a speech only if nothing else does."""
    paragraph_ends = paragraphs[np.searchsorted(paragraphs, quotes, side="right")]
    speeches = []
    start = limit = maybe_end = -1
    for position, opening, closing, paragraph_end in zip(
        quotes.tolist(),
        opens.tolist(),
        surely_closes.tolist(),
        paragraph_ends.tolist(),
        strict=True,
    ):
        if start >= 0 and (position >= limit or (opening and maybe_end >= 0)):
            # A speech of several paragraphs opens each of them, and closes only the last.
            speeches.append((start, limit if position == limit and maybe_end < 0 else maybe_end))
            start = -1
        if start < 0:
            if opening:
                start, limit, maybe_end = position, paragraph_end, -1
        elif closing:
            speeches.append((start, position + 1))
            start = -1
        elif not opening:
            maybe_end = position + 1
    speeches.append((start, maybe_end))
    return [(start, end) for start, end in speeches if 0 <= start < end]
