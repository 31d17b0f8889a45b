"""Association features on two Dask workers against two local ones, and a library's cost."""

import tempfile
from pathlib import Path

from belletrist.features import extract_features
from belletrist.running.cache import cache_folder
from benchmarks.dask_cluster import running_cluster
from benchmarks.measure import BELLETRIST, data_folder, run_process

BOOKS = 50
LIBRARY_BOOKS, LIBRARY_CORES = 70_000, 64


def main():
    books = sorted((data_folder() / "goodreads-success").rglob("*.txt"))[5::13][:BOOKS]
    words = extract_features(books, "style")["words"].mean()
    extract_features(books[:1], "association")
    vectors = max(cache_folder().rglob("*.arrays"), key=lambda file: file.stat().st_size)

    def measure(files, name, *options):
        with tempfile.TemporaryDirectory() as scratch:
            # No book is cached, but the global vectors are, as after any first run.
            kept = Path(scratch, vectors.relative_to(cache_folder().parent))
            kept.parent.mkdir(parents=True)
            kept.symlink_to(vectors)
            command = [*BELLETRIST, "features", *files, "--set", name, "--format", "csv"]
            return run_process([*command, *options], {"BELLETRIST_CACHE": scratch})

    print(f"{len(books)} books of {words:,.0f} words on average")
    for name in ("association", "style"):
        local = measure(books, name, "--workers", 2)
        with running_cluster() as cluster:
            remote = measure(books, name, "--scheduler", cluster.address)
        hours = remote.seconds * 2 / len(books) * LIBRARY_BOOKS / LIBRARY_CORES / 3600
        print(
            f"{name}: local {local.seconds:.1f} s, Dask {remote.seconds:.1f} s "
            f"({remote.seconds / local.seconds - 1:+.0%}); "
            f"same rows: {local.stdout == remote.stdout}; "
            f"extrapolated to {LIBRARY_BOOKS:,} books on {LIBRARY_CORES} cores: {hours:.2f} h"
        )


if __name__ == "__main__":
    main()
