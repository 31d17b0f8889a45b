"""ISBNs, checked and brought to their 13-digit form."""

import re
from operator import mul

_CANDIDATE = re.compile(r"(?<![\w-])(?:97[89][- ]?)?\d(?:-?\d){8}-?[\dXx](?![\w-])")
_SEPARATORS = re.compile(r"[- ]")


def to_isbn13(text: str) -> str | None:
    """The ISBN-13 that `text` spells, or None if its check digit is wrong."""
    code = _SEPARATORS.sub("", text).upper()
    if not (code.isascii() and code[:-1].isdigit() and code[-1] in "0123456789X"):
        return None
    if len(code) == 13:
        return code if code[:3] in ("978", "979") and _completed(code[:12]) == code else None
    if not 7 <= len(code) <= 10:
        return None
    code = code.zfill(10)  # Spreadsheets drop leading zeros.
    digits = [*map(int, code[:9]), 10 if code[9] == "X" else int(code[9])]
    valid = sum(map(mul, digits, range(10, 0, -1))) % 11 == 0 and any(digits)
    return _completed("978" + code[:9]) if valid else None


def isbns_in_cell(cell: str) -> list[str]:
    """The valid ISBNs of a table cell, such as `="0439023483"` or `0-14-200069-8; 0141439602`."""
    if len(cell) == 17 and cell[1::4] in (",,,,", "....", "\xa0" * 4):
        cell = re.sub(
            r"\D", "", cell
        )  # A spreadsheet took it for a number, and grouped the digits.
    parts = (part.strip("=\"' []").removesuffix(".0") for part in re.split(r"[,;|]", cell))
    return [isbn for part in parts if (isbn := to_isbn13(part))]


def isbns_in_text(text: str) -> list[tuple[int, int, str]]:
    """The span and ISBN-13 of each valid ISBN in running text."""
    return [
        (*found.span(), isbn)
        for found in _CANDIDATE.finditer(text)
        if (isbn := to_isbn13(found[0]))
    ]


def _completed(twelve: str) -> str:
    total = sum(map(int, twelve[0::2])) + 3 * sum(map(int, twelve[1::2]))
    return f"{twelve}{-total % 10}"
