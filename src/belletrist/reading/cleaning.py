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
_DEFAULT_PROPERTY = re.compile(
    r"^(?:untitled|unknown|anonymous|(?:word )?document\d*|admin\w*|owner|author)$"
    r"|\buser$|^microsoft |^python-|\.(?:docx?|md|odt|txt|html?|pdf|rtf|tex)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Draft:
    """All the text of a file, with the title and author that it states.

    `headings` gives the level of each paragraph that is marked as one. `is_catalogued` is false
    for properties that programs fill in unasked, which count for less than a title page.
    """

    text: str
    headings: Mapping[str, int] = field(default_factory=dict)
    title: str | None = None
    author: str | None = None
    is_catalogued: bool = True


def finish(name: str, draft: Draft) -> Book:
    """Clean a draft and divide it into chapters."""
    text = strip_lines(normalise(draft.text))
    if not _LETTER.search(text):
        raise UnreadableError("has no words in it")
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
    stated = (draft.title, draft.author) if draft.is_catalogued else _without_defaults(draft)
    page = (trimmed.title, trimmed.author)
    sources = (stated, page) if draft.is_catalogued or not trimmed.author else (page, stated)
    titles, authors = zip((unframed.title, unframed.author), *sources, strict=True)
    return Book(name, text, chapters, _first_stated(*titles), _first_stated(*authors))


def _without_defaults(draft: Draft) -> tuple[str | None, str | None]:
    title, author = (
        None if not value or _DEFAULT_PROPERTY.search(value[:300]) else value
        for value in (draft.title, draft.author)
    )
    title, _, byline = (title or "").partition(", by ")
    return title, byline or author


def _first_stated(*values: str | None) -> str | None:
    tidied = (" ".join(normalise(value[:300]).split()).strip(",") for value in values if value)
    return next(filter(None, tidied), None)
