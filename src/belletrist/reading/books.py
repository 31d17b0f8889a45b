"""A file to a `Book`."""

import os
import re
from pathlib import Path

from belletrist.reading.book import Book
from belletrist.reading.cleaning import Draft, finish
from belletrist.reading.paragraphs import separate_paragraphs
from belletrist.reading.decoding import decode
from belletrist.reading.limits import UnreadableError, check_size, naming

READER_VERSION = 2
BOOK_SUFFIXES = frozenset(
    {".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".epub", ".docx", ".pdf"}
    | {".xml", ".tei"}
)


def read_book(path: str | os.PathLike[str]) -> Book:
    """Read the book in a file, or raise `InputError` with the file's name and the cause."""
    return parse_book(Path(path).name, load_bytes(path))


def load_bytes(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a book's file, unless it is past the size limit."""
    with naming(os.fspath(path)):
        check_size(os.stat(path).st_size)
        return Path(path).read_bytes()


def parse_book(name: str, data: bytes) -> Book:
    """Read a book from the bytes of a file called `name`."""
    with naming(name):
        return finish(name, Draft(separate_paragraphs(decode(data))))
