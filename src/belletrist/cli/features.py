"""The `features` command."""

from typing import Annotated

import typer

from belletrist.cli.options import Books, Format, Output, Scheduler, Workers, running
from belletrist.cli.output import write_rows

app = typer.Typer()


@app.command()
def features(
    books: Books,
    name: Annotated[
        str,
        typer.Option(
            "--set", metavar="NAME", help="roget, association, nrc, liwc, pos, style or terms."
        ),
    ],
    terms: Annotated[int, typer.Option(min=1, help="For terms: how many words.")] = 1000,
    row_format: Format = None,
    output: Output = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Measure books: a row each, with one set of features.

    Example: belletrist features novels/ --set style -o style.csv
    """
    from belletrist.features.sets import iter_features

    with running(workers, scheduler):
        write_rows(iter_features(books, name, terms=terms), row_format, output)
