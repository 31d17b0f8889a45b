"""Writing files and folders so that a failure never damages what was there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from belletrist.errors import InputError

PathLike = str | os.PathLike[str]

# Lists what belletrist wrote in a folder, as against what the user added.
MANIFEST = ".belletrist"


@contextmanager
def atomic_file(path: PathLike) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` once the block ends without an error."""
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder; give the name of a file to write.")
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # A device or a pipe must be written to, not replaced.
        return
    target = Path(path).resolve()
    with _temporary_beside(target) as temporary:
        yield temporary
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)


@contextmanager
def atomic_folder(path: PathLike) -> Iterator[Path]:
    """Yield an empty folder that replaces `path` once the block ends without an error.

    An existing folder is replaced only if it is empty or is an earlier output. Files that
    the user put beside that output are carried over.
    """
    target = Path(path).resolve()
    check_replaceable(path)
    with _temporary_beside(target) as workspace:
        fresh, previous = workspace / "new", workspace / "previous"
        fresh.mkdir(parents=True)
        yield fresh
        written = sorted(entry.name for entry in fresh.iterdir())
        (fresh / MANIFEST).write_text("\n".join(written) + "\n", encoding="utf-8")
        if not target.exists():
            fresh.rename(target)
            return
        manifest = target / MANIFEST
        earlier = manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []
        for entry in target.iterdir():
            if entry.name not in earlier and not (fresh / entry.name).exists():
                _copy(entry, fresh / entry.name)
        try:
            target.rename(previous)
            fresh.rename(target)
        finally:
            if not target.exists():
                previous.rename(target)


def check_replaceable(path: PathLike) -> None:
    """Refuse an output folder that holds the user's own files. Call it before long work."""
    folder = Path(path)
    ours = folder.is_dir() and ((folder / MANIFEST).is_file() or not any(folder.iterdir()))
    if folder.exists() and not ours:
        raise InputError(f"{path} already holds other files; choose a new or empty folder.")


def _copy(source: Path, destination: Path) -> None:
    if source.is_dir() and not source.is_symlink():
        shutil.copytree(source, destination, symlinks=True)
    else:
        shutil.copy2(source, destination, follow_symlinks=False)


@contextmanager
def _temporary_beside(target: Path) -> Iterator[Path]:
    temporary = target.with_name(f".{os.urandom(6).hex()}.partial{target.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
    except OSError as error:
        # The user knows the target's name, not the temporary one.
        if error.errno and (error.filename is None or temporary.name in str(error.filename)):
            error.filename, error.filename2 = str(target), None
        raise
    finally:
        if temporary.is_dir():
            shutil.rmtree(temporary, ignore_errors=True)
        elif temporary.exists():
            temporary.unlink()
