"""Bytes to text."""

from belletrist.reading.limits import UnreadableError

# Likeliest first: the detector's own ranking takes a few Western accents for Cyrillic or Baltic.
_ENCODINGS = ["utf_8", "cp1252", "cp1251", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def detect_encoding(data: bytes) -> str:
    """Name the encoding of bytes that are not plain UTF-8."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not matches:
        raise UnreadableError("is not text, or not in a known encoding; save it as UTF-8")
    plausible = (name for match in matches for name in match.could_be_from_charset)
    return min(plausible, key=_ENCODINGS.index)


def decode(data: bytes) -> str:
    """The text of a file, without its byte-order mark."""
    if b"\0" not in data:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            pass
    return data.decode(detect_encoding(data), "replace").removeprefix("\ufeff")
