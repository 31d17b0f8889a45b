"""A batch of posts as words, with what their capitals and punctuation say."""

from collections.abc import Sequence
from enum import IntFlag
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belletrist.catalogue.sorted_arrays import Indexes, Mask
from belletrist.catalogue.spelling import Keys, Mark, Spelling
from belletrist.forum.linking.cues import Cue, cues_of

# Blank words around every post, so that looking at a word's neighbours never reaches the next post.
MARGIN = 7
_FILLER = "\n".join("\u200b" * MARGIN)

SENTENCE_END = Mark.LINE | Mark.STOP | Mark.QUESTION
ENCLOSING = Mark.QUOTE | Mark.APOSTROPHE | Mark.EMPHASIS
INSIDE_A_NAME = Mark.SPACE | Mark.AMPERSAND


def has(values: NDArray[Any], flags: IntFlag) -> Mask:
    return np.asarray((values & flags.value) != 0)


class Prose(Spelling):
    """Arrays with an entry for each word. Blank words pad each post on both sides."""

    def __init__(self, texts: Sequence[str]) -> None:
        super().__init__([f"{_FILLER}\n{text}" for text in [*texts, ""]])
        self.text_starts += len(_FILLER) + 1
        words = np.arange(len(self))
        self.blank = self.offsets[1:] == self.offsets[:-1]
        self.word_keys = self.keys(words, words + 1)
        self.cues = cues_of(self.word_keys)

        gaps = self.gaps[:-1]
        self.clitic = (gaps == Mark.APOSTROPHE.value) & has(self.cues, Cue.CLITIC)
        self.cues[~self.clitic] &= ~np.uint32(Cue.CLITIC | Cue.POSSESSIVE)
        self.small = has(self.cues, Cue.SMALL | Cue.CLITIC)
        self.capital = has(self.initials, Mark.CAPITAL) & ~has(self.cues, Cue.SELF)
        self.number = has(self.initials, Mark.DIGIT)

        # The stop of "J. K." or "Dr." ends no sentence.
        abbreviated = np.roll(self.capital & (np.diff(self.offsets) <= 2), 1)
        abbreviated &= ~has(np.roll(self.cues, 1), Cue.PRONOUN)
        plain = np.where(abbreviated, gaps & ~np.uint16(Mark.STOP), gaps)
        self.opens_sentence = has(plain, SENTENCE_END)
        # Whether a word could carry on a name from the word before it.
        tight = (gaps == Mark.APOSTROPHE.value) | (gaps == Mark.DASH.value)
        self.joined = tight | ((plain & ~np.uint16(INSIDE_A_NAME)) == 0)
        # A capital that no rule of grammar explains.
        self.marked = self.capital & ~self.opens_sentence

    @cached_property
    def sentence_of(self) -> Indexes:
        return np.cumsum(self.opens_sentence) - 1

    @cached_property
    def name_signatures(self) -> Keys:
        """The signature of each word that could be part of an author's name, else 0."""
        by = has(self.cues, Cue.BY)
        after_by = np.roll(by, 1) | np.roll(by, 2) | np.roll(by, 3)
        words = np.flatnonzero((self.capital | after_by) & ~self.small & ~self.blank)
        signatures = np.zeros(len(self), np.uint64)
        signatures[words] = self.signatures(words)
        return signatures

    def runs(self, ending: Cue) -> tuple[Indexes, Indexes]:
        """The first and stop word of each stretch of capitalised words.

        Small words may stand inside a stretch, unless they have one of the `ending` cues.
        """
        linking = self.small & ~has(self.cues, ending)
        member = self.capital | self.number | linking
        stretch = np.cumsum(~(member & self.joined & np.roll(member, 1)))
        words = np.flatnonzero(self.capital | self.number)
        opens = np.diff(stretch[words], prepend=-1) != 0
        return words[opens], words[np.roll(opens, -1)] + 1
