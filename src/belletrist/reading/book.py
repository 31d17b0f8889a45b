"""A book as it is analysed."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Chapter:
    """The span `text[start:end]` of a book, heading included. An untitled one has the title ""."""

    title: str
    start: int
    end: int


@dataclass(frozen=True)
class Book:
    """The body of a book, with a blank line between paragraphs.

    The chapters of a book that was read from a file cover its text without gaps. The title and
    author are those that the file states, if any.
    """

    name: str
    text: str = field(repr=False)
    chapters: tuple[Chapter, ...] = ()
    title: str | None = None
    author: str | None = None
