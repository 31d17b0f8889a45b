"""Front and back matter: title pages, contact blocks, contents, advertisements and colophons.

Running text goes only when it says what it is, or stands under a heading that does. Prefaces,
introductions and epigraphs stay, as nothing tells them from the start of a story.
"""

import re
from collections.abc import Container
from itertools import islice
from typing import NamedTuple

from belletrist.reading.contents import CONTENTS, FRONT, find_contents
from belletrist.reading.headings import heading_kind, opens_book
from belletrist.reading.paragraphs import (
    Paragraph,
    Span,
    is_prose,
    is_speech,
    paragraph_start,
    paragraphs,
    without,
)

_BACK = 60_000
_LONGEST_SECTION = 4000
_PROSE_BEFORE_TITLE_PAGE = 2500

_NAME = r"(?:[A-ZÀ-Þ][\w.'’-]*,?|de|van|von|der|la|du|and|&)"
_BYLINE = re.compile(
    rf"(?:^|\n|, |(?<=\w) (?=by \S+ [A-Z]))(?i:(?:a novel |written )?by)[ .:\n]+"
    rf"(?!(?i:the) )({_NAME}(?: {_NAME}){{0,6}})$",
    re.M,
)
_FIELD = re.compile(r"^(title|author|year|date|genre|word count): *(.{1,150})$", re.I | re.M)
CONTACT = re.compile(
    r"\w@[\w-]+\.\w|\d{3}[-. )]{1,2}\d{3}[-. ]\d{4}"
    r"|^\W?(?:about |approx\S* )?\d[\d,.]{2,8} words\W?$",
    re.IGNORECASE | re.MULTILINE,
)
_IMPRINT = re.compile(
    r"^\W{0,3}(?:copyright(?:ed)?\b[ ,]*(?:©|\(c\)|\d{4}|by\b|$)|©|isbn\b.{0,6}\d"
    r"|first (?:published|edition)(?:,|:| in)? (?:\w+,? )?\d{4}|first edition\W?$"
    r"|all rights reserved|printed in\s(?:(?:the )?u\. ?s|the united|great britain|england)"
    r"|printed by\s.{0,60}(?:co\.|ltd|limited|press|sons)"
    r"|this (?:book |novel )?is a work of fiction|no part of this (?:book|publication)"
    r"|entered according to (?:the )?act|library of congress c[ao]|set up and electrotyped)"
    r"|all rights reserved\W{0,2}$",
    re.IGNORECASE | re.MULTILINE,
)
_TITLE_PAGE_LINE = re.compile(
    r"^by$|^(?:the )?author of|^illustrated\.?$|^(?:london|new york|boston|chicago) ?:"
    r"|^(?:illustrated|translated|edited|published) by|publishers?\b|& co\b",
    re.IGNORECASE | re.MULTILINE,
)
_DEDICATION = re.compile(
    r"(?:to|for) my \w+(?: \w+)?(?:,[^.!?]{0,80})?\.?|dedicated to .{1,150}", re.I
)
_SECTION = re.compile(
    r"\n\n(?=[^\n]{5,60}\n\n)(?:about the (?:author|publisher|translator|type)s?"
    r"|acknowledge?ments?|colophon|dedication"
    r"|(?:also|other (?:books|works|novels|titles)|books|works|novels) by (?-i:[A-Z]).{1,40}"
    r"|(?:\w+ )?by the same author|advertisements?|index(?: of first lines)?)[.:]?(?=\n\n)",
    re.IGNORECASE,
)
_DATE_OR_DEDICATION = re.compile(
    r"(?:1[5-9]|20)\d\d\.?|(?i:to|for)\n.*|(?:TO|FOR) MY .*", re.DOTALL
)
_PUBLISHERS_LISTS = (
    "May be had wherever books are sold",
    "Burt Company",
    "GROSSET &",
    "Popular Copyright",
)
_THE_END = re.compile(r"\n\n(?:THE END|The End|the end|FINIS|Finis)\.?(?=\n\n)")
_ADVERTISEMENT = re.compile(
    r"\b(?:\d\dmo|8vo|publishers|printed by|printers|post-?paid|cloth[,.]|price,? \W?\d)"
    r"|catalogue of|\$\d\.\d\d|\ds\. \dd\.|grosset|burt company|same author|author of|& co\b",
    re.IGNORECASE,
)


class Trimmed(NamedTuple):
    """The body of a book, and what its title page said."""

    text: str
    title: str | None
    author: str | None


def remove_matter(text: str, headings: Container[str], from_gutenberg: bool) -> Trimmed:
    """Cut front and back matter. `headings` are the paragraphs that the file marks as such."""
    contents = find_contents(text, headings)
    page = _title_page(text, contents, headings, from_gutenberg)
    spans = [*contents, *((line.start, line.end) for line in page), *_sections(text, headings)]
    spans += [_after_the_end(text), *_closing_imprint(text)]
    body = without(text, [*spans, _publishers_list(text)] if from_gutenberg else spans)
    title, author = _title_and_author([line.text for line in page], headings)
    # A text that is all titles and lists has no body to tell them from.
    return Trimmed(text if body.isspace() else body, title, author)


def _title_page(
    text: str, contents: list[Span], headings: Container[str], from_gutenberg: bool
) -> list[Paragraph]:
    """The lines of a title page: those that prove it, and all before them that are not prose."""
    page: list[Paragraph] = []
    pending: list[Paragraph] = []
    prose = 0
    is_name = False
    for paragraph in islice(paragraphs(text, 0, FRONT), 400):
        lines = paragraph.text
        if any(start <= paragraph.start < end for start, end in contents):
            page, pending = page + pending, []
            continue
        if opens_book(lines) or heading_kind(lines) == "chapter":
            if not prose or from_gutenberg:
                page += pending
            break
        is_sentence = is_prose(lines)
        is_early = not prose or from_gutenberg
        if (
            (is_name and len(lines) < 60 and not is_sentence)
            or _is_imprint(lines)
            or (page and is_early and not is_sentence and _DATE_OR_DEDICATION.fullmatch(lines))
            or (is_early and _proves_title_page(lines, is_sentence))
        ):
            page, pending = [*page, *pending, paragraph], []
        elif not is_sentence or (page and not prose and _DEDICATION.fullmatch(lines)):
            if is_early:
                pending.append(paragraph)
        else:
            if not prose and len(pending) > 1 and (page or pending[0].text in headings):
                marked = [index for index, line in enumerate(pending) if line.text in headings]
                page += pending[: marked[-1]] if marked else []
            prose += len(lines)
            # A poem's title or a speaker's name belongs with the lines below it.
            pending = []
            if prose > _PROSE_BEFORE_TITLE_PAGE:
                break
        is_name = lines.lower() == "by"
    return page


def _proves_title_page(lines: str, is_sentence: bool) -> bool:
    if len(lines) > 400:
        return False
    if lines.islower() and re.fullmatch(r"by(?: [\w.]+){2,3}(?<!\.)", lines):
        return True
    if len(_FIELD.findall(lines)) > lines.count("\n") // 2:
        return not is_sentence or not lines.endswith((".", "!", "?"))
    if is_sentence:
        return (
            lines.count("\n") > 1
            and len(lines) < 40 * lines.count("\n")
            and bool(CONTACT.search(lines))
        )
    byline = _BYLINE.search(lines)
    is_byline = byline is not None and (" " in byline[1] or not byline[1].endswith("."))
    return is_byline or bool(CONTACT.search(lines) or _TITLE_PAGE_LINE.search(lines))


def _title_and_author(page: list[str], headings: Container[str]) -> tuple[str | None, str | None]:
    joined = "\n\n".join(page)
    fields = {name.lower(): value for name, value in reversed(_FIELD.findall(joined))}
    byline = _BYLINE.search(joined)
    above = joined[: byline.start()].strip().split("\n\n") if byline else page[:1]
    titles = [lines for lines in page if lines in headings and not _BYLINE.match(lines)][:1]
    titles += above[-1:] if CONTACT.search(joined) else above[:1]
    title = next((lines for lines in titles if not _IMPRINT.search(lines)), "")
    title = _BYLINE.split(title)[0]
    if contacts := list(CONTACT.finditer(title)):
        title = title[contacts[-1].end() :].partition("\n")[2].strip().rpartition("\n")[2]
    return fields.get("title", title or None), fields.get("author", byline[1] if byline else None)


def _sections(text: str, headings: Container[str]) -> list[Span]:
    """Sections such as "About the Author", before the first chapter or near the end."""
    back = _back_start(text)
    spans: list[Span] = []
    for label in _SECTION.finditer(text, 0, min(back, 6000)):
        for paragraph in paragraphs(text, label.end(), label.end() + 1500):
            if opens_book(paragraph.text) or CONTENTS.match(text, paragraph.start - 1):
                if not _is_chapter_title(text, label.start()):
                    spans.append((label.start(), paragraph.start - 2))
                break
            if heading_kind(paragraph.text):
                break
    for label in islice(_SECTION.finditer(text, back), 20):
        name = label[0].strip().lower()
        if name.startswith("dedication") or _is_chapter_title(text, label.start()):
            continue
        ends = (
            paragraph.start - 2
            for paragraph in paragraphs(text, label.end())
            if paragraph.text in headings or heading_kind(paragraph.text)
        )
        end = next(ends, len(text))
        opening = text[label.end() : label.end() + 3000]
        # A poem or a story may be called "Index" or "Acknowledgment" too.
        if name.startswith("index"):
            is_matter = name.endswith("lines") or len(re.findall(r", \d", opening)) > 5
        else:
            is_matter = end - label.end() < _LONGEST_SECTION or _advertises(opening)
        if is_matter:
            spans.append((label.start(), end))
    return spans


def _is_chapter_title(text: str, position: int) -> bool:
    above = text[max(position - 200, 0) : position].rstrip()
    return heading_kind(above[paragraph_start(above, len(above)) :]) is not None


def _advertises(text: str) -> bool:
    titles = "\n".join(
        p.text for p in paragraphs(text) if len(p.text) < 300 or not is_prose(p.text)
    )
    return len(_ADVERTISEMENT.findall(titles)) + len(_BYLINE.findall(titles)) >= 2


def _back_start(text: str) -> int:
    return max(len(text) - _BACK, len(text) * 2 // 3)


def _after_the_end(text: str) -> Span:
    """What follows "THE END", if it is a publisher's list."""
    ends = list(_THE_END.finditer(text, _back_start(text)))
    if not ends:
        return 0, 0
    start = ends[-1].end()
    following = islice(paragraphs(text, start), 3)
    if any(heading_kind(lines.text) in {"chapter", "named", "part"} for lines in following):
        return 0, 0
    return (start, len(text)) if _advertises(text[start : start + 3000]) else (0, 0)


def _publishers_list(text: str) -> Span:
    """The catalogues that American reprint houses bound in after the story."""
    found = [text.find(words, _back_start(text)) for words in _PUBLISHERS_LISTS]
    if max(found) < 0:
        return 0, 0
    start = paragraph_start(text, min(position for position in found if position >= 0))
    resumes = any(heading_kind(lines.text) == "chapter" for lines in paragraphs(text, start))
    return (0, 0) if resumes or not _advertises(text[start : start + 3000]) else (start, len(text))


def _closing_imprint(text: str) -> list[Span]:
    """A printer's or a copyright line among the last few paragraphs."""
    last = list(paragraphs(text, paragraph_start(text, max(len(text) - 400, len(text) // 2))))
    return [(line.start, line.end) for line in last[1:] if _is_imprint(line.text)]


def _is_imprint(lines: str) -> bool:
    found = _IMPRINT.search(lines) if len(lines) < 1000 and not is_speech(lines) else None
    if found is None:
        return False
    # A wrapped line of the story may start with such words too, but not a whole paragraph.
    return found.start() == 0 or "reserved" in found[0].lower() or not is_prose(lines)
