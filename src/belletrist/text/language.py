"""Whether a text is English."""

from belletrist.text.tokens import Tokens

# Frequent in English of any period, and rare in other languages.
ENGLISH_MARKERS = frozenset(
    "the and of that with you she his they this from have had were what which would their not "
    "it him but when there been your thou thy my are".split()
)
# English prose and verse score 0.13 to 0.3; other languages stay under 0.03.
MINIMUM_SHARE = 0.08


def is_english(tokens: Tokens) -> bool:
    """Whether enough of the words are English function words."""
    return tokens.count(ENGLISH_MARKERS) >= MINIMUM_SHARE * max(tokens.word_count, 1)
