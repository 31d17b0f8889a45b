"""Per-book results on disk, keyed by content, settings and algorithm version.

Entries hold counts and features, never text or token order.
"""

import hashlib
import io
import os
import shutil
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs

from belletrist.errors import note
from belletrist.files import atomic_file

if TYPE_CHECKING:
    from numpy.typing import NDArray

Arrays = dict[str, "NDArray[Any]"]

_CHECKSUM_BYTES = 4
_unwritable: set[Path] = set()


@dataclass(frozen=True)
class CacheInfo:
    """The cache's place and size."""

    folder: Path
    entries: int
    bytes: int


def cache_folder() -> Path:
    """The cache's folder: the platform's usual place, or one inside `BELLETRIST_CACHE`."""
    # Our own subfolder, so that clearing it is safe wherever the variable points.
    parent = os.environ.get("BELLETRIST_CACHE") or platformdirs.user_cache_dir("belletrist")
    return Path(parent) / "belletrist-results"


def cache_key(content: bytes, settings: str) -> str:
    digest = hashlib.sha256(settings.encode() + b"\0")
    digest.update(content)
    return digest.hexdigest()[:40]


def load_entry(key: str) -> Arrays | None:
    """The stored arrays, or None where the entry is missing or fails its checksum."""
    import numpy as np

    try:
        content = _entry_path(key).read_bytes()
    except OSError:
        return None
    body = memoryview(content)[:-_CHECKSUM_BYTES]
    if not body or _checksum(body) != content[-_CHECKSUM_BYTES:]:
        return None
    stream = io.BytesIO(content)
    return {name: np.load(stream) for name in np.load(stream).tolist()}


def store_entry(key: str, arrays: Arrays) -> None:
    """Store arrays. A full or read-only cache costs time on the next run, and nothing else."""
    import numpy as np

    folder = cache_folder()
    stream = io.BytesIO()
    for array in (np.array(list(arrays)), *arrays.values()):
        np.save(stream, array, allow_pickle=False)
    stream.write(_checksum(stream.getvalue()))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_file(_entry_path(key)) as temporary:
            temporary.write_bytes(stream.getbuffer())
    except OSError as error:
        if folder not in _unwritable:
            _unwritable.add(folder)
            note(f"Results are not being cached in {folder}: {error.strerror}.")


def cache_info() -> CacheInfo:
    """Where the cache is, and how large."""
    sizes = [file.stat().st_size for file in cache_folder().rglob("[!.]*") if file.is_file()]
    return CacheInfo(cache_folder(), len(sizes), sum(sizes))


def clear_cache() -> CacheInfo:
    """Delete everything in the cache, and return what it held."""
    held = cache_info()
    if held.folder.exists():
        shutil.rmtree(held.folder)
    return held


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def _entry_path(key: str) -> Path:
    return cache_folder() / key[:2] / f"{key}.arrays"
