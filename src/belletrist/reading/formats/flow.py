"""A tree of markup to paragraphs. Each format only says what role an element plays."""

import re
from collections.abc import Callable
from enum import Enum, auto

from lxml import etree

from belletrist.reading.formats.containers import Element
from belletrist.reading.paragraphs import separate_paragraphs

_LONGEST_HEADING = 300
_LONGEST_USUAL_PARAGRAPH = 5000
_SPARE_SPACES = re.compile("  +")


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()
    PREFORMATTED = auto()
    LINE = auto()
    LINE_BREAK = auto()
    CELL = auto()
    DROP_CAP = auto()
    WORD_BREAK = auto()
    SKIP = auto()


class Flow:
    """Paragraphs as they are gathered, and the level of those that are headings."""

    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.headings: dict[str, int] = {}
        self._parts: list[str] = []
        self._is_within_word = False

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)

    def add(self, words: str | None, keep_lines: bool = False) -> None:
        if words and self._is_within_word:
            words = words.lstrip()
            self._is_within_word = not words
        if words:
            self._parts.append(words if keep_lines else words.replace("\n", " ").replace("\r", " "))

    def continue_word(self) -> None:
        """Join the next letters to the last ones, across spaces and the start of a paragraph."""
        if self._parts:
            self._parts[-1] = self._parts[-1].rstrip()
            self._is_within_word = True

    def end_paragraph(self, level: int | None = None) -> None:
        if self._is_within_word or not self._parts:
            return
        text = "".join(self._parts).replace("\t", " ").replace("\xa0", " ").strip()
        text = _SPARE_SPACES.sub(" ", text) if "  " in text else text
        self._parts.clear()
        if level is not None and 0 < len(text) <= _LONGEST_HEADING:
            text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
            self.headings.setdefault(text, level)
        elif len(text) > _LONGEST_USUAL_PARAGRAPH:
            text = separate_paragraphs(text)
        if text:
            self.paragraphs.append(text)

    def walk(self, root: Element, role_of: Callable[[Element], Role | int]) -> None:
        """Gather a tree's text. A role that is a number is a heading's level."""
        open_roles: list[Role | int] = []
        preformatted = 0
        walker = etree.iterwalk(root, events=("start", "end"))
        for event, element in walker:
            if event == "start":
                role = role_of(element)
                open_roles.append(role)
                if role is Role.SKIP:
                    walker.skip_subtree()
                    continue
                preformatted += role is Role.PREFORMATTED
                self._open(role)
                self.add(element.text, preformatted > 0)
            else:
                role = open_roles.pop()
                preformatted -= role is Role.PREFORMATTED
                self._close(role)
                if open_roles:
                    self.add(element.tail, preformatted > 0)
        self._is_within_word = False
        self.end_paragraph()

    def _open(self, role: Role | int) -> None:
        if role is Role.BLOCK or role is Role.PREFORMATTED or isinstance(role, int):
            self.end_paragraph()
        elif role is Role.LINE_BREAK:
            self.add("\n", keep_lines=True)
        elif role is Role.WORD_BREAK:
            self.continue_word()

    def _close(self, role: Role | int) -> None:
        if role is Role.BLOCK or role is Role.PREFORMATTED:
            self.end_paragraph()
        elif isinstance(role, int):
            self.end_paragraph(role)
        elif role is Role.LINE:
            self.add("\n", keep_lines=True)
        elif role is Role.CELL:
            self.add(" ")
        elif role is Role.DROP_CAP:
            self.continue_word()
