"""The `belletrist` command: its parts, its notices and its exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import typer

from belletrist.errors import BelletristError, Notice, Skipped, UsageError, listening
from belletrist.report.rows import printable

# Module under cli/, by the commands that it holds.
COMMAND_MODULES = {
    "report": "report",
    "text": "text",
    "features": "features",
    "success": "success",
    "cluster": "cluster",
    "attribute": "cluster",
    "mood": "mood",
    "requests": "requests",
    "catalogue": "catalogue",
    "link": "link",
    "suggest": "suggest",
    "serve": "serve",
    "cache": "cache",
}


def build_app(command: str | None = None) -> typer.Typer:
    """The command tree. Given a known command, only its module is loaded."""
    app = typer.Typer(
        name="belletrist",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    modules = [COMMAND_MODULES[command]] if command in COMMAND_MODULES else COMMAND_MODULES.values()
    for module in dict.fromkeys(modules):
        app.add_typer(import_module(f"belletrist.cli.{module}").app)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"belletrist {version('belletrist')}")
        raise typer.Exit


def _root(
    version: bool = typer.Option(False, "--version", callback=_show_version, is_eager=True),
) -> None:
    """Read books and what readers say about them."""


def run(arguments: Sequence[str]) -> int:
    """Run one command. Exit status: 0 done, 1 failed or skipped an input, 2 wrong usage."""
    skipped = False

    def show(notice: Notice) -> None:
        nonlocal skipped
        skipped |= isinstance(notice, Skipped)
        _say("Skipped" if isinstance(notice, Skipped) else "Note:", str(notice))

    try:
        _protect_inputs(arguments)
        with listening(show):
            build_app(arguments[0] if arguments else None)(list(arguments), prog_name="belletrist")
    except SystemExit as finished:
        return int(finished.code or skipped)
    except BelletristError as error:
        _say("Error:", str(error))
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _say("Error:", f"{place}{error.strerror or error}.")
    except MemoryError:
        _say("Error:", "There is not enough memory; try fewer --workers or a smaller input.")
    return 1


def _protect_inputs(arguments: Sequence[str]) -> None:
    """Refuse to write over a file that the command line also names, such as the manuscript."""
    words = [part for a in arguments for part in (a.split("=", 1) if a[:2] == "--" else [a])]
    paths = [os.path.realpath(word) for word in words]
    for option, word, path in zip(words, words[1:], paths[1:], strict=False):
        if (
            option in ("-o", "--output", "--html")
            and paths.count(path) > 1
            and Path(path).is_file()
        ):
            raise UsageError(f"{word} is named twice; writing it would destroy its contents.")


def _say(prefix: str, message: str) -> None:
    print(prefix, printable(message), file=sys.stderr)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Idle BLAS threads otherwise spin on the cores that the workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # Freeing one large block makes glibc reuse each book's buffers rather than map them afresh.
    bytes(30 << 20)
    # Importing the numeric libraries makes many objects and no garbage.
    gc.set_threshold(200_000, 20, 50)
    # Being terminated then removes unfinished output, as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = status or 1
    gc.freeze()  # Skips a last collection over those objects.
    sys.exit(status)
