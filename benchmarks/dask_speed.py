"""Association features on two Dask workers against two local ones, and a library's cost."""

from belletrist.features import extract_features
from benchmarks.dask_cluster import running_cluster
from benchmarks.measure import BELLETRIST, cache_with_vectors, data_folder, run_process

BOOKS = 50
LIBRARY_BOOKS, LIBRARY_CORES = 70_000, 64


def main():
    books = sorted((data_folder() / "goodreads-success").rglob("*.txt"))[5::13][:BOOKS]
    words = extract_features(books, "style")["words"].mean()

    def measure(files, name, *options):
        command = [*BELLETRIST, "features", *files, "--set", name, "--format", "csv"]
        with cache_with_vectors() as cache:
            return run_process([*command, *options], cache)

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
