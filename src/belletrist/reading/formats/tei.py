"""TEI, from P4 to ELTeC."""

import re

from belletrist.reading.cleaning import Draft
from belletrist.reading.formats.containers import Element, local_name, parse_xml, text_of
from belletrist.reading.formats.flow import Flow, Role
from belletrist.reading.limits import UnreadableError

_BLOCKS = (
    "p ab lg sp speaker div div1 div2 div3 div4 body text item list row table epigraph opener "
    "closer salute signed dateline trailer argument label milestone"
)
_SKIPPED = "teiHeader front back note fw figure del gap facsimile standOff sourceDoc rdg"
_ROLES = {
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(_SKIPPED.split(), Role.SKIP),
    "milestone": Role.INLINE,
    "l": Role.LINE,
    "lb": Role.CELL,
    "cell": Role.CELL,
    "stage": Role.CELL,
}
_UNEDITED = {"sic", "orig", "abbr"}
_MATTER_TYPES = {"titlepage", "contents", "toc", "notes", "colophon"}


def read_tei(data: bytes) -> Draft:
    """The body of a TEI document, with the editor's reading wherever there is a choice."""
    root = parse_xml(data)
    if local_name(root.tag) not in {"TEI", "TEI.2", "teiCorpus"}:
        raise UnreadableError("is XML, but neither TEI nor XHTML")
    flow = Flow()
    flow.walk(root, _role)
    title = text_of(root.find(".//{*}titleStmt/{*}title"))
    author = text_of(root.find(".//{*}titleStmt/{*}author"))
    return Draft(
        flow.text,
        flow.headings,
        title and re.sub(r" ?: ELTeC edition$", "", title),
        author and re.sub(r" ?\([\d? –-]+\)$", "", author),
    )


def _role(element: Element) -> Role | int:
    tag = local_name(element.tag)
    if tag == "head":
        is_of_division = local_name(element.getparent().tag).startswith(("div", "body"))
        return sum(1 for _ in element.iterancestors()) if is_of_division else Role.BLOCK
    if tag in _UNEDITED and local_name(element.getparent().tag) == "choice":
        return Role.SKIP
    if tag.startswith("div") and element.get("type", "").lower() in _MATTER_TYPES:
        return Role.SKIP
    if element.get("break") == "no":
        return Role.WORD_BREAK
    return _ROLES.get(tag, Role.INLINE)
