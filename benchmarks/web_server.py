"""A real `belletrist serve` process on a free loopback port, for benchmarks and tests."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import BELLETRIST

START_SECONDS = 180  # The first start compiles the linker.
STOP_SECONDS = 20


@dataclass(frozen=True)
class Server:
    """`log` holds all that the process prints, and `temporary` is where it keeps uploads."""

    url: str
    pid: int
    process: subprocess.Popen
    log: Path
    temporary: Path


@contextmanager
def running_server(*options: object, env: Mapping[str, str] | None = None) -> Iterator[Server]:
    """Start `belletrist serve` with these options, and stop it when the block ends."""
    with tempfile.TemporaryDirectory() as scratch:
        log, temporary = Path(scratch, "log"), Path(scratch, "temporary")
        temporary.mkdir()
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*BELLETRIST, "serve", "--host", "127.0.0.1", "--port", "0", *map(str, options)],
                env={**os.environ, "TMPDIR": str(temporary), "BELLETRIST_TOKEN": "", **(env or {})},
                stdout=output,
                stderr=output,
            )
        try:
            yield Server(_address(process, log), process.pid, process, log, temporary)
        finally:
            process.terminate()
            try:
                process.wait(STOP_SECONDS)
            finally:
                process.kill()


def _address(process: subprocess.Popen, log: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"Serving at (\S+) ", log.read_text(encoding="utf-8")):
            return found[1]
        time.sleep(0.02)
    raise RuntimeError(f"The server did not start: {log.read_text(encoding='utf-8')}")
