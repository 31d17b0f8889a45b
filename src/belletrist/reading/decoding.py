"""Bytes to text."""

from belletrist.reading.limits import UnreadableError

# Left to choose among all its code pages, the detector takes English for Baltic or Vietnamese.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]


def detect_encoding(data: bytes) -> str:
    """Name the encoding of bytes that are not plain UTF-8."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise UnreadableError("is not text in a known encoding; save it as UTF-8")
    return match.encoding


def decode(data: bytes) -> str:
    """The text of a file, without its byte-order mark."""
    if b"\0" not in data:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            pass
    return data.decode(detect_encoding(data), "replace").removeprefix("\ufeff")
