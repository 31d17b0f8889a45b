"""A real Dask scheduler and workers on loopback, for benchmarks and tests."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

START_SECONDS = 120


@dataclass(frozen=True)
class Cluster:
    address: str
    workers: list[subprocess.Popen]
    folder: Path


@contextmanager
def running_cluster(workers: int = 2) -> Iterator[Cluster]:
    """Workers run in an empty folder with caches of their own, as on other machines."""
    from distributed import Client

    with tempfile.TemporaryDirectory() as scratch:
        folder, processes = Path(scratch), []
        apart = {"BELLETRIST_CACHE": scratch, "HF_HOME": scratch, "HF_HUB_OFFLINE": "1"}
        environment = {**os.environ, **apart, "OPENBLAS_NUM_THREADS": "1"}

        def start(*arguments: str) -> None:
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *local]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            processes.append(subprocess.Popen(command, cwd=folder, env=environment, **quiet))

        try:
            start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
            address = _address(folder / "scheduler.json")
            for _ in range(workers):
                start("worker", address, "--nthreads", "1", "--no-nanny")
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=START_SECONDS)
            yield Cluster(address, processes[1:], folder)
        finally:
            for process in processes:
                process.kill()
                process.wait()


def _address(announcement: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        try:
            return json.loads(announcement.read_bytes())["address"]
        except (OSError, ValueError):
            time.sleep(0.05)
    raise RuntimeError("The Dask scheduler did not start.")
