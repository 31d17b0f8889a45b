"""The map over books: each is read once, tokenised once, and cached by its content."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from belletrist.errors import InputError, skip
from belletrist.reading.book import Book
from belletrist.reading.books import READER_VERSION, load_bytes, parse_book
from belletrist.reading.corpus import BookFile, Books, read_corpus
from belletrist.running.cache import Arrays, cache_key, load_entry, store_entry
from belletrist.running.mapping import Ready, parallel_map
from belletrist.running.settings import current_settings
from belletrist.text.tokens import TOKENISER_VERSION, Tokens, tokenise


class BookJob(Protocol):
    """Work on one book. It may raise InputError to have that book skipped."""

    @property
    def cache_key(self) -> str | None:
        """The job's name, version and settings; None for results that must not be stored."""

    def __call__(self, book: Book, tokens: Tokens) -> Arrays: ...


@dataclass(frozen=True)
class _Outcome:
    arrays: Arrays | None = None
    key: str | None = None
    failure: str = ""


@dataclass(frozen=True)
class _Task:
    job: BookJob

    def __call__(self, item: tuple[str, bytes, str | None]) -> _Outcome:
        name, content, key = item
        try:
            book = parse_book(name, content)
            return _Outcome(self.job(book, tokenise(book.text)), key)
        except InputError as error:
            return _Outcome(failure=str(error))


def map_books(
    books: Books, job: BookJob, label: str | None = "Reading"
) -> Iterator[tuple[BookFile, Arrays]]:
    """Yield each book's result in corpus order. Unusable books are reported and left out."""
    files = read_corpus(books).files
    settings = job.cache_key if current_settings().cache else None

    def prepare(file: BookFile) -> tuple[str, bytes, str | None] | Ready[_Outcome]:
        try:
            content = load_bytes(file.path)
        except InputError as error:
            return Ready(_Outcome(failure=str(error)))
        if settings is None:
            return file.name, content, None
        versions = f"{READER_VERSION} {TOKENISER_VERSION} {file.path.suffix.lower()}"
        key = cache_key(content, f"{versions} {settings}")
        cached = load_entry(key)
        return (file.name, content, key) if cached is None else Ready(_Outcome(cached))

    outcomes = parallel_map(
        _Task(job), map(prepare, files), label=label, total=len(files), on_result=_store
    )
    for file, outcome in zip(files, outcomes, strict=True):
        if outcome.arrays is None:
            skip(file.name, outcome.failure)
        else:
            yield file, outcome.arrays


def _store(outcome: _Outcome) -> None:
    if outcome.key and outcome.arrays is not None:
        store_entry(outcome.key, outcome.arrays)
