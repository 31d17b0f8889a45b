"""ISBNs and Goodreads links, which name a book outright, and markup that names nothing."""

import re
from typing import NamedTuple

from belletrist.catalogue.isbn import isbns_in_text
from belletrist.catalogue.sorted_arrays import expand
from belletrist.catalogue.spelling import keys_of
from belletrist.catalogue.store import Catalogue
from belletrist.catalogue.titles import Form, without_article

BY_IDENTIFIER = 0.99
BY_LINKED_TITLE = 0.9  # Shared among the works of that title.

_ADDRESS = re.compile(r"(?:https?://|www\.|goodreads\.com/)[^\s<>\"\])]*")
_GOODREADS = re.compile(r"goodreads\.com/(?:\w\w/)?book/show/(\d+)(?:[.-]([\w-]+))?")
_MARKUP = re.compile(r"&(?:amp|quot|gt|lt|nbsp|#39|#x27|#x200B);|</?(?:i|b|em|strong|cite|p|br)/?>")
_MARKUP_MEANS = {
    "&amp;": "&",
    "&quot;": '"',
    "&#39;": "'",
    "&#x27;": "'",
    "<p>": "\n",
    "<br>": "\n",
}
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789-", b"0" * 10)


class Reference(NamedTuple):
    start: int
    end: int
    row: int
    confidence: float


def without_markup(text: str) -> str:
    """The text with addresses blanked and HTML reduced to punctuation, at the same length."""
    if "/" in text:
        text = _ADDRESS.sub(lambda found: " " * len(found[0]), text)
    if "&" in text or "<" in text:
        text = _MARKUP.sub(_as_punctuation, text)
    return text


def _as_punctuation(found: re.Match[str]) -> str:
    markup = found[0]
    return _MARKUP_MEANS.get(markup, "*" if markup[0] == "<" else " ").ljust(len(markup))


def references(text: str, catalogue: Catalogue) -> list[Reference]:
    found = []
    if "goodreads.com/" in text:
        for address in _ADDRESS.finditer(text):
            if (book := _GOODREADS.search(address[0])) and (work := _linked(book, catalogue)):
                found.append(Reference(address.start(), address.start() + book.end(), *work))
    if b"0" * 9 in text.encode(errors="replace").translate(
        _DIGITS_TO_ZERO
    ):  # Far quicker than a regex.
        for start, end, isbn in isbns_in_text(text):
            if (row := catalogue.row_of_isbn(isbn)) is not None:
                found.append(Reference(start, end, row, BY_IDENTIFIER))
    return found


def _linked(book: re.Match[str], catalogue: Catalogue) -> tuple[int, float] | None:
    """The work with the link's Goodreads id, or else with the title in its address."""
    if (row := catalogue.row_of_goodreads_id(book[1])) is not None:
        return row, BY_IDENTIFIER
    names = catalogue.names
    _, low, high = names.named(keys_of([without_article(re.sub("[_-]", " ", book[2] or ""))]))
    titled = expand(low, high)[1]
    rows = names.works[titled[names.forms[titled] <= Form.EDITION]]
    if not len(rows):
        return None
    shares = 10.0 ** names.fame[rows]
    return int(rows[0]), float(BY_LINKED_TITLE * shares[0] / shares.sum())
