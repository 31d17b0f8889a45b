"""A book's word associations as a section of the report."""

from dataclasses import dataclass, replace
from statistics import fmean
from typing import TYPE_CHECKING

from markupsafe import Markup

from belletrist.report.pages import render
from belletrist.report.palette import AGAINST, FOR

if TYPE_CHECKING:
    from belletrist.features.association.unusual import Associations

_AXIS_LIMITS = (0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.1, 0.2, 0.4, 1.0, 2.0)


@dataclass(frozen=True)
class _Mark:
    """A theme's score, and its place and range about the book's mean."""

    score: float
    at: float
    low: float
    high: float


@dataclass(frozen=True)
class _Series:
    name: str
    colour: str
    mean: float
    marks: dict[str, _Mark]


def associations_section(book: "Associations", against: "Associations | None" = None) -> Markup:
    """An HTML `<section>` for a page that has the shared style sheet."""
    if against and against.name == book.name:
        against = replace(against, name=f"{against.name}, earlier draft")
    series = [_series(book, FOR), *([_series(against, AGAINST)] if against else [])]
    reach = max((max(-m.low, m.high) for one in series for m in one.marks.values()), default=0)
    return Markup(
        render(
            "associations.html",
            book=book,
            series=series,
            themes=list(dict.fromkeys(theme for one in series for theme in one.marks)),
            limit=next(limit for limit in _AXIS_LIMITS if limit >= reach),
        )
    )


def _series(book: "Associations", colour: str) -> _Series:
    # Raw scores fall as books get longer, so two books would differ mostly by their lengths.
    mean = fmean([theme.score for theme in book.themes] or [0])
    marks = {
        theme.theme: _Mark(theme.score, theme.score - mean, theme.low - mean, theme.high - mean)
        for theme in book.themes
    }
    return _Series(book.name, colour, mean, marks)
