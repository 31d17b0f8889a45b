"""From the text of a file, in whatever format, to the body of its book."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from belletrist.reading.book import Book
from belletrist.reading.chapters import divide
from belletrist.reading.characters import normalise, strip_lines
from belletrist.reading.gutenberg import remove_frame
from belletrist.reading.limits import UnreadableError
from belletrist.reading.matter import remove_matter
from belletrist.reading.notes import remove_markup, remove_notes

_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Draft:
    """All the text of a file, the level of each paragraph that it marks as a heading, and the
    title and author that it states."""

    text: str
    headings: Mapping[str, int] = field(default_factory=dict)
    title: str | None = None
    author: str | None = None


def finish(name: str, draft: Draft) -> Book:
    """Clean a draft and divide it into chapters."""
    text = strip_lines(normalise(draft.text))
    if not _LETTER.search(text):
        raise UnreadableError("has no words in it" if text.strip() else "is empty")
    headings = {
        remove_markup(strip_lines(normalise(heading))).strip(): level
        for heading, level in draft.headings.items()
    }
    unframed = remove_frame(text)
    text = remove_notes(remove_markup(unframed.text), unframed.had_frame)
    trimmed = remove_matter(text, headings, unframed.had_frame)
    text, chapters = divide(trimmed.text, headings)
    if not _LETTER.search(text):
        raise UnreadableError("has only a licence, notes or pictures, and no text of a book")
    title = _first_stated(unframed.title, draft.title, trimmed.title)
    author = _first_stated(unframed.author, draft.author, trimmed.author)
    if title and author:
        title = title.removesuffix(f", by {author}")
    return Book(name, text, chapters, title, author)


def _first_stated(*values: str | None) -> str | None:
    tidied = (" ".join(normalise(value[:300]).split()).strip(",") for value in values if value)
    return next(filter(None, tidied), None)
