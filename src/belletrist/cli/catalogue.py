"""The `catalogue` commands."""

from pathlib import Path
from typing import Annotated

import typer

from belletrist.cli.options import ModelOutput, Workers, running

app = typer.Typer()
catalogue = typer.Typer(help="Index the books that posts may name.", no_args_is_help=True)
app.add_typer(catalogue, name="catalogue")


@catalogue.command()
def build(
    tables: Annotated[
        list[Path], typer.Argument(metavar="TABLE...", help="Tables of works or editions.")
    ],
    output: ModelOutput,
    workers: Workers = None,
) -> None:
    """Merge tables of books into works, and index them.

    Example: belletrist catalogue build examples/catalogue.csv -o shelf
    """
    from belletrist.catalogue.building import build_catalogue

    with running(workers, None):
        built = build_catalogue(tables, output)
    typer.echo(f"Indexed {len(built):,} works in {output}.", err=True)
