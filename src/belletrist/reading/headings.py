"""What chapter headings look like."""

import re

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_ROMAN = r"(?=[ivxlc])c{0,3}(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})"
_SPELLED = (
    rf"(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:ieth|y(?:[- ](?:{_UNITS}|{_ORDINALS}))?)"
    r"|(?:(?:thir|four|fif|six|seven|eigh|nine)teen|ten|eleven)(?:th)?|twelve|twelfth"
    rf"|{_UNITS}|{_ORDINALS}|last|premier|primo|primero"
)
CHAPTER_WORDS = "chapter|chap\\.|chapitre|capitolo|cap[ií]tulo|kapitel|глава|canto|stave|act|letter"
PART_WORDS = "book|part|volume"
NAMED_WORDS = "prologue|epilogue|interlude|preface|introduction|conclusion|afterword|foreword"

_NUMBER = rf"(?:the +)?(?:\d{{1,3}}|{_ROMAN}|{_SPELLED})\b(?<=\w)"
# "Chapter 3: Home" and "Chapter 3 Home" are headings; "Chapter three was dull." is not.
_TITLE = r"(?: *[.:—–-].{0,150}| +(?-i:[^a-z\s]).{0,150})?(?:\n.{1,150}){0,4}"
_KINDS = re.compile(
    rf"(?:#+ *)?(?:(?P<chapter>(?:{CHAPTER_WORDS}) +{_NUMBER}{_TITLE})"
    rf"|(?P<part>(?:{PART_WORDS}) +{_NUMBER}{_TITLE})"
    rf"|(?P<named>(?:{NAMED_WORDS})(?:\.| *[:.—–-].{{1,80}})?)"
    rf"|(?P<number>(?:\d{{1,3}}|{_ROMAN}|{_SPELLED})(?:\.?|(?-i:\.[ -]+[^a-z\n]{{2,80}}))))",
    re.IGNORECASE,
)
_FIRST = re.compile(r"\W*(?:\w+\.? +(?:the +)?)??(?:0?1|i|one|first)\b(?!['’])", re.IGNORECASE)


def heading_kind(paragraph: str) -> str | None:
    """ "chapter", "part", "named" (such as Prologue) or "number", if a paragraph is a heading."""
    match = _KINDS.fullmatch(paragraph) if len(paragraph) < 500 else None
    return match.lastgroup if match else None


def opens_book(paragraph: str) -> bool:
    """Whether a paragraph is a heading that a book can start with."""
    kind = heading_kind(paragraph)
    return kind == "named" or (kind is not None and bool(_FIRST.match(paragraph)))
