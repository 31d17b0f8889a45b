"""The user's own dictionary in LIWC's `.dic` format."""

import re
from collections import defaultdict
from pathlib import Path

from belletrist.errors import InputError, note
from belletrist.resources.lexicon import Lexicon

_CATEGORY = re.compile(r"(\d+)\s+([^\s(].*?)\s*(?:\(.*)?")
_LAST_NUMBERS = re.compile(r"(?<!\s)\s+(?=\d+(?:\s|$))")
# LIWC 2007 writes `like <tab> (02 134)125/464`: one category in that context, else the other.
_CONDITION = re.compile(r"(?:\([^()]*\)|<[^<>]*>)\d+(?:/(\d+))?")


def parse_liwc(name: str, text: str) -> Lexicon:
    """Numbered categories between two lines of `%`, then a word and its numbers on each line."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if line]
    marks = [position for position, (_, line) in enumerate(lines) if line == "%"]
    if len(marks) < 2:
        raise InputError(
            f"{name} is not a LIWC .dic file, which lists its categories between two lines of %."
        )
    categories = _categories(name, lines[marks[0] + 1 : marks[1]])
    groups = list(dict.fromkeys(categories.values()))

    entries: defaultdict[str, set[int]] = defaultdict(set)
    conditional = 0
    for number, line in lines[marks[1] + 1 :]:
        entry, *rest = line.split("\t", 1) if "\t" in line else _LAST_NUMBERS.split(line, 1)
        codes, conditions = _CONDITION.subn(r"\1", "".join(rest))
        if not rest or (unknown := [c for c in codes.split() if c.lstrip("0") not in categories]):
            fault = (
                f"names category {unknown[0]}, which is not listed" if rest else "has no category"
            )
            raise InputError(f"Line {number} of {name} {fault}.")
        # LIWC 2015 writes a context as `(i) like*`; `:)` and `(:` are entries like any other.
        in_context = re.search(r"\(\w[^()]*\)", entry) is not None
        conditional += in_context or conditions > 0
        if not in_context:
            spelling = " ".join(entry.casefold().replace("’", "'").split())
            entries[spelling].update(groups.index(categories[c.lstrip("0")]) for c in codes.split())
    if not entries:
        raise InputError(f"{name} lists no words.")
    if conditional:
        note(f"{Path(name).name}: rules that depend on context are not applied ({conditional}).")
    return Lexicon.build(groups, entries)


def _categories(name: str, lines: list[tuple[int, str]]) -> dict[str, str]:
    categories = {}
    for number, line in lines:
        if not (match := _CATEGORY.fullmatch(" ".join(line.split()))):
            raise InputError(f"Line {number} of {name} is not a category's number and name.")
        if match[1].lstrip("0") in categories:
            raise InputError(f"Line {number} of {name} repeats category number {match[1]}.")
        # The table already has a column named `file`.
        categories[match[1].lstrip("0")] = "file_category" if match[2] == "file" else match[2]
    return categories
