"""Bytes to text."""

from belletrist.reading.limits import UnreadableError

# Likeliest first, for ties: the detector itself takes a few Western accents for Cyrillic.
_ENCODINGS = [
    "utf_8",
    "cp1252",
    "cp1251",
    "mac_roman",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
]


def detect_encoding(data: bytes) -> str:
    """Name the encoding of bytes that are not plain UTF-8."""
    from charset_normalizer import from_bytes

    # Damaged UTF-8 passes for any code page, in which every accent and curly quote is garbled.
    as_utf8 = data.decode("utf-8", "replace")
    damaged = as_utf8.count("\ufffd")
    if len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) > 3 * damaged > 0:
        before = " ".join(as_utf8.partition("\ufffd")[0][-30:].split())
        raise UnreadableError(f"is UTF-8 with a stray byte after “{before}”; mend it there")
    matches = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not matches:
        raise UnreadableError("is not text, or not in a known encoding; save it as UTF-8")
    ranked = (
        (m.chaos, _ENCODINGS.index(name)) for m in matches for name in m.could_be_from_charset
    )
    return _ENCODINGS[min(ranked)[1]]


def decode(data: bytes) -> str:
    """The text of a file, without its byte-order mark."""
    if b"\0" not in data:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            pass
    return data.decode(detect_encoding(data), "replace").removeprefix("\ufeff")
