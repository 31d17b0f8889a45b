"""HTML, which is also what EPUB and Markdown come down to."""

import re
from itertools import accumulate

from lxml import etree

from belletrist.reading.cleaning import Draft
from belletrist.reading.formats.containers import Element, check_tags, text_of
from belletrist.reading.formats.flow import Flow, Role
from belletrist.reading.limits import UnreadableError

_BLOCKS = (
    "p div section article main header footer aside blockquote center address li ul ol dl dt dd "
    "table tr hr body hgroup details summary"
)
_SKIPPED = "head title script style template noscript nav svg figcaption rt rp select button iframe"
ROLES: dict[str, Role | int] = {
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(_SKIPPED.split(), Role.SKIP),
    **{f"h{level}": level for level in range(1, 7)},
    "pre": Role.PREFORMATTED,
    "br": Role.LINE_BREAK,
    "td": Role.CELL,
    "th": Role.CELL,
}
# The vocabulary of epub:type and of ARIA's doc- roles.
_MATTER_TYPES = re.compile(
    r"\b(?:frontmatter|backmatter|cover|(?:half)?titlepage|toc|landmarks|loi|imprint|colophon|index"
    r"|copyright-page|dedication|acknowledgments|(?:foot|end|rear)notes?|noteref|pagebreak)\b"
)
_MATTER_CLASSES = re.compile(
    r"(?<!\S)(?:page-?(?:num|no|number)|x-ebookmaker-pageno|linenum|toc|footnotes?|fnanchor|caption"
    r"|footnote-(?:definition|reference)|sidenote|transnote|tnote|colophon)(?!\S)",
    re.IGNORECASE,
)
_STORY_TYPES = re.compile(r"\b(?:prologue|epilogue|chapter|bodymatter)\b")
_HIDDEN = re.compile(r"display: ?none")
_LONGEST_MATTER = 30_000


def read_html(markup: str) -> Draft:
    """The text of a page."""
    root = parse_html(markup)
    flow = page_flow(root)
    authors = root.xpath("//meta[@name='author' or @name='dc.creator']/@content")
    title = text_of(root.find("head/title"))
    return Draft(flow.text, flow.headings, title, next(iter(authors), None), is_catalogued=False)


def parse_html(markup: str) -> Element:
    data = markup.encode(errors="ignore")
    check_tags(data)
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, no_network=True
    )
    # The parser would drop whatever follows the first of these, as in two pages joined.
    root = etree.fromstring(re.sub(rb"</(?:html|body|HTML|BODY)>", b"", data) or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise UnreadableError("has markup that is nested too deeply")
    return etree.Element("html") if root is None else root


def page_flow(root: Element) -> Flow:
    for picture in root.iter("img"):
        # An ornamental initial is a picture that gives its letter as the alternative text.
        if re.fullmatch(r"[\"“‘]?[A-Z]", picture.get("alt", "")):
            picture.text = picture.get("alt")
    # A title page's title and byline are read later, with those of every other format.
    for remark in root.xpath("//div[@class='title-page' or @class='titlepage']//blockquote"):
        remark.set("hidden", "")
    flow = Flow()
    flow.walk(root, _role)
    return flow


def _role(element: Element) -> Role | int:
    role = ROLES.get(element.tag, Role.INLINE)
    if not element.attrib:
        return role
    types = _types(element)
    if _MATTER_TYPES.search(types) and not any(
        map(_STORY_TYPES.search, map(_types, element.iter()))
    ):
        return Role.SKIP
    if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return Role.SKIP
    classes = f"{element.get('class', '')} {element.get('id', '')}"
    if _MATTER_CLASSES.search(classes) and element.tag != "body" and _is_short(element):
        return Role.SKIP
    if role is Role.BLOCK and "dropcap" in classes and len((element.text or "").strip()) == 1:
        return role if len(element) else Role.DROP_CAP
    return role


def _types(element: Element) -> str:
    return f"{element.get('epub:type', '')} {element.get('role', '')}"


def _is_short(element: Element) -> bool:
    """Whether an element is short enough for matter: one left unclosed holds the whole book."""
    return all(size < _LONGEST_MATTER for size in accumulate(map(len, element.itertext())))
