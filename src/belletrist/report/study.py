"""The page that every study writes: sections of text, a figure and a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from belletrist.report.pages import render
from belletrist.report.rows import Batch, records


@dataclass(frozen=True)
class Section:
    title: str
    text: str = ""
    figure: str | None = None  # SVG, as `figures.to_svg` makes it.
    table: "Batch | None" = None


def study_page(title: str, lead: str, sections: Sequence[Section]) -> str:
    """One self-contained HTML page."""
    return render(
        "study.html",
        title=title,
        lead=lead,
        sections=[
            {
                "title": section.title,
                "text": section.text,
                "figure": section.figure and Markup(section.figure[section.figure.index("<svg") :]),
                "rows": [] if section.table is None else records(section.table),
            }
            for section in sections
        ],
    )
