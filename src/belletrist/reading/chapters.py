"""Dividing a text into chapters."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import islice, pairwise
from typing import NamedTuple

from belletrist.reading.book import Chapter
from belletrist.reading.headings import CHAPTER_WORDS, NAMED_WORDS, PART_WORDS, heading_kind
from belletrist.reading.paragraphs import is_prose, paragraphs

# Numbers and capitals that come more often than this mark stanzas or speakers.
_SHORTEST_USUAL_CHAPTER = 600
_MOST_CANDIDATES = 50_000
_SURE_KINDS = {"chapter", "part", "named"}

_KEYWORDS = f"{CHAPTER_WORDS}|{PART_WORDS}|{NAMED_WORDS}"
_INITIALS = "".join({word[0] + word[0].upper() for word in _KEYWORDS.split("|")})
_KEYWORD_LINE = re.compile(rf"\n\n(?=[#{_INITIALS}])(?=[# ]*+(?i:{_KEYWORDS})\b)")
_SHORT_LINE = re.compile(r"""\n\n(?=\w[^\n]{0,70}+(?<![,!?"”’'])\n\n)""")
# Spare blank lines, and scene breaks such as "* * *", which each format spells in its own way.
_SPARE_LINES = re.compile(r"\n\n(?:[-*#~=+•·⁂§◆❦ \t]*+\n)++")


class _Heading(NamedTuple):
    start: int
    text: str
    kind: str


def divide(text: str, marked: Mapping[str, int]) -> tuple[str, tuple[Chapter, ...]]:
    """The finished text and its chapters. `marked` gives the level of each heading in the file."""
    headings = _marked_headings(text, marked) if marked else []
    if len(headings) < 2:
        guessed = _guessed_headings(text)
        headings = guessed if len(guessed) > len(headings) else headings
    pieces: list[str] = []
    chapters: list[Chapter] = []
    start = position = 0
    bounds = [_Heading(2, "", ""), *headings, _Heading(len(text), "", "")]
    for heading, following in pairwise(bounds):
        piece = _SPARE_LINES.sub("\n\n", text[heading.start - 2 : following.start]).strip()
        if not piece:
            continue
        pieces.append(piece)
        position += len(piece) + 2
        below = piece[len(heading.text) : len(heading.text) + 400]
        # A heading with nothing under it, such as a part's, opens the chapter that follows.
        if not following.text or len(below) > 300 or _has_words(below, heading):
            chapters.append(Chapter(_title(heading, below), start, position))
            start = position
    text = "\n\n".join(pieces)
    last = chapters.pop() if chapters else Chapter("", 0, 0)
    return text, (*chapters, Chapter(last.title, last.start, len(text)))


def _has_words(below: str, heading: _Heading) -> bool:
    if heading.kind in {"chapter", "marked"}:
        return bool(below.strip())
    return any(is_prose(paragraph.text) for paragraph in paragraphs(below))


def _title(heading: _Heading, below: str) -> str:
    """A heading on one line, with the title below it if it is only a number."""
    title = heading.text.lstrip("# ")
    after = [paragraph.text for paragraph in islice(paragraphs(below), 2)]
    is_bare = len(title.split()) < 3 and heading_kind(title) in {"chapter", "number"}
    if is_bare and len(after) > 1 and len(after[0]) < 100 and _is_title(after[0]):
        title = f"{title}{'' if title[-1] in '.:' else '.'} {after[0]}"
    return " ".join(title.split())


def _is_title(lines: str) -> bool:
    is_sentence = lines[-1] in ".!?,:" and not lines.isupper() and " " not in lines
    return lines[0].isalnum() and not is_sentence and not is_prose(lines) and not lines.islower()


def _marked_headings(text: str, marked: Mapping[str, int]) -> list[_Heading]:
    """The headings down to the level of chapters: the highest that is not a title's or a part's."""
    found = [paragraph for paragraph in paragraphs(text) if paragraph.text in marked]
    kinds = {lines: heading_kind(lines) for lines in marked}
    uses = Counter(marked[line.text] for line in found if kinds[line.text] not in {"part", "named"})
    numbered = Counter(marked[line.text] for line in found if kinds[line.text] == "chapter")
    levels = [level for level, count in (numbered or uses).items() if count > 1]
    deepest = min(levels, default=max(marked.values()))
    headings: list[_Heading] = []
    for line in found:
        if marked[line.text] > deepest and kinds[line.text] not in {"chapter", "named"}:
            continue
        is_subtitle = (
            bool(headings)
            and not kinds[line.text]
            and kinds[headings[-1].text] in {"chapter", "number"}
            and not text[headings[-1].start + len(headings[-1].text) : line.start].strip()
        )
        if not is_subtitle:
            headings.append(_Heading(line.start, line.text, "marked"))
    return headings


def _guessed_headings(text: str) -> list[_Heading]:
    """Headings of the surest kind that the text has: "Chapter 3", then "III", then capitals."""
    found = _headings_at(_KEYWORD_LINE, text)
    if sum(heading.kind == "chapter" for heading in found) > 1:
        return [heading for heading in found if heading.kind in _SURE_KINDS]
    found = sorted({*found, *_headings_at(_SHORT_LINE, text)})
    for kinds in ({"number"}, {"set apart"}, {"capitals", "set apart"}):
        starts = [heading.start for heading in found if heading.kind in kinds]
        lengths = sorted(end - start for start, end in pairwise([*starts, len(text)]))
        if len(lengths) > 1 and lengths[len(lengths) // 2] > _SHORTEST_USUAL_CHAPTER:
            return [heading for heading in found if heading.kind in _SURE_KINDS | kinds]
    return [heading for heading in found if heading.kind in _SURE_KINDS]


def _headings_at(pattern: re.Pattern[str], text: str) -> list[_Heading]:
    found = []
    for candidate in islice(pattern.finditer(text), _MOST_CANDIDATES):
        start = candidate.end()
        lines = text[start : start + 500].partition("\n\n")[0]
        if kind := _kind(lines, is_set_apart=text.endswith("\n\n\n", 0, start)):
            found.append(_Heading(start, lines, kind))
        elif "\n" in lines and heading_kind(first := lines.partition("\n")[0]) == "chapter":
            found.append(_Heading(start, first, "chapter"))
    return found


def _kind(lines: str, is_set_apart: bool) -> str | None:
    if kind := heading_kind(lines):
        # "One." and "Ten." are more often answers than headings.
        is_answer = kind == "number" and lines[-1] == "." and lines[1:2].islower()
        return None if is_answer and not lines.islower() else kind
    if len(lines) > 100 or lines.upper().rstrip(".") in {"THE END", "END", "FINIS"}:
        return None
    if is_set_apart and _is_title(lines):
        return "set apart"
    return "capitals" if lines.isupper() and lines[-1].isalnum() else None
