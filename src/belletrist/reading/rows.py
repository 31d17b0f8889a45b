"""Any table as batches of rows. This needs no pandas, so a folder's metadata is quick to read."""

import codecs
import io
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from belletrist.errors import skip
from belletrist.reading.cells import cell_text, column_name, column_names
from belletrist.reading.decoding import detect_encoding
from belletrist.reading.delimited import SAMPLE_ROWS, delimited_rows, find_header
from belletrist.reading.limits import (
    MAX_SPREADSHEET_BYTES,
    MEGABYTE,
    UnreadableError,
    check_size,
    naming,
)

_SPREADSHEET_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Batch(NamedTuple):
    """Some rows of a table. A cell is a string, or a list or object from JSON or Parquet."""

    columns: list[str]
    rows: list[list[Any]]


def read_batches(source: str | os.PathLike[str], size: int) -> Iterator[Batch]:
    """At least one batch, of up to `size` rows each, from a file or from "-", standard input."""
    name = "standard input" if source == "-" else os.fspath(source)
    with naming(name), _open(source) as file:
        signature = file.read(4)
        file.seek(0)
        if signature == b"PAR1":
            yield from _batches(_parquet_rows(file), size)
        elif signature in _SPREADSHEET_SIGNATURES:
            yield from _batches(_spreadsheet_rows(file), size)
        else:
            with io.TextIOWrapper(file, _encoding(file), "replace", newline="") as text:
                yield from _text_batches(name, text, size)


def plain_cell(value: Any) -> Any:
    """A value as text, unless it is a list or an object."""
    return value if isinstance(value, list | dict) else cell_text(value)


@contextmanager
def _open(source: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A file that can be read twice, even if it comes through a pipe."""
    if source != "-" and Path(source).is_file():
        with Path(source).open("rb") as file:
            yield file
        return
    import tempfile

    with tempfile.TemporaryFile() as copy:
        if source == "-":
            shutil.copyfileobj(sys.stdin.buffer, copy)
        else:
            with Path(source).open("rb") as pipe:
                shutil.copyfileobj(pipe, copy)
        copy.seek(0)
        yield copy


def _encoding(file: IO[bytes]) -> str:
    """The encoding of a file of any size, judged by its first block that is not UTF-8."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        while block := file.read(MEGABYTE):
            if b"\0" in block:
                return detect_encoding(block)
            try:
                decoder.decode(block)
            except UnicodeDecodeError:
                return detect_encoding(block)
        return "utf-8"
    finally:
        file.seek(0)


def _text_batches(name: str, text: IO[str], size: int) -> Iterator[Batch]:
    opening = [text.readline().removeprefix("\ufeff")]
    while opening[-1].isspace():
        opening.append(text.readline())
    first, lines = opening[-1].lstrip(), chain(opening, text)
    if not first:
        raise UnreadableError("is empty")
    if first.startswith("{") or (first[0] == "[" and first[1:].lstrip()[:1] in '{["]'):
        return _record_batches(_json_records(name, first, lines), size)
    if first.startswith(("<", "%PDF")):
        raise UnreadableError("is not a CSV, TSV, JSON, JSON Lines, xlsx or Parquet table")
    return _batches(delimited_rows(name, lines), size)


def _batches(rows: Iterator[list[Any]], size: int) -> Iterator[Batch]:
    header = next(rows, None)
    if header is None:
        raise UnreadableError("is empty")
    columns = column_names(header)
    yield Batch(columns, list(islice(rows, size)))
    while batch := list(islice(rows, size)):
        yield Batch(columns, batch)


def _record_batches(records: Iterator[dict[str, Any]], size: int) -> Iterator[Batch]:
    """Objects as rows. A batch has the columns of all the objects so far."""
    names: dict[str, str] = {}
    while batch := list(islice(records, size)):
        for key in dict.fromkeys(chain.from_iterable(batch)):
            names.setdefault(key, column_name(key) or key)
        columns = list(dict.fromkeys(names.values()))
        named = ({names[key]: value for key, value in record.items()} for record in batch)
        yield Batch(columns, [[plain_cell(row.get(name)) for name in columns] for row in named])
    if not names:
        raise UnreadableError("has no rows")


def _json_records(name: str, first: str, lines: Iterator[str]) -> Iterator[dict[str, Any]]:
    sample = list(islice(lines, SAMPLE_ROWS))
    filled = [line for line in sample if line.strip()]
    # In JSON Lines each object starts a line, so this holds even if the first one is broken.
    if first[0] == "{" and len(filled) > 1 and first[1:].strip() and filled[1].lstrip()[0] == "{":
        places: Iterable[tuple[str, Any]] = _json_lines(chain(sample, lines))
    else:
        items = _json_items("".join(chain(sample, lines)))
        places = ((f"item {number}", item) for number, item in enumerate(items, 1))
    for place, item in places:
        if isinstance(item, dict):
            yield item
        else:
            skip(f"{name}, {place}", "it is not a valid JSON object")


def _json_lines(lines: Iterable[str]) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(lines, 1):
        if not line.isspace():
            try:
                item = _DECODER.decode(line)
            except (ValueError, RecursionError):
                item = None
            yield f"line {number}", item


_DECODER = json.JSONDecoder(strict=False)


def _json_items(text: str) -> list[Any]:
    """The items of an array, of an object that only wraps one, or a single object."""
    try:
        document = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"is not valid JSON at line {error.lineno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise UnreadableError("is JSON that is nested too deeply or has a vast number") from None
    if isinstance(document, list):
        return document
    arrays = [
        value
        for value in document.values()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    ]
    is_record = any(column_name(key).split("_")[-1] in {"id", "text"} for key in document)
    return arrays[0] if len(arrays) == 1 and not is_record else [document]


def _spreadsheet_rows(file: IO[bytes]) -> Iterator[list[Any]]:
    """The rows of the first sheet that holds anything."""
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook

    if zipfile.is_zipfile(file):
        size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        check_size(size, MAX_SPREADSHEET_BYTES, "for an unzipped spreadsheet")
    file.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(file)
        sheets = map(workbook.get_sheet_by_name, workbook.sheet_names)
        sheet = next((sheet for sheet in sheets if sheet.height), None)
    except CalamineError as error:
        raise UnreadableError(f"cannot be opened as a spreadsheet: {error}") from None
    cells = (list(map(cell_text, row)) for row in sheet.iter_rows()) if sheet else iter(())
    rows = (row for row in cells if "".join(row).strip())
    if opening := list(islice(rows, SAMPLE_ROWS)):
        yield from chain(opening[find_header(opening) :], rows)


def _parquet_rows(file: IO[bytes]) -> Iterator[list[Any]]:
    import pyarrow
    import pyarrow.parquet

    try:
        table = pyarrow.parquet.ParquetFile(file)
        yield table.schema_arrow.names
        for batch in table.iter_batches():
            columns = [map(plain_cell, column.to_pylist()) for column in batch.columns]
            yield from map(list, zip(*columns, strict=True))
    except pyarrow.ArrowException:
        raise UnreadableError("is a damaged or incomplete Parquet file") from None
