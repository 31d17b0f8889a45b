"""How fast books and tables are read, beside common tools.

python -m benchmarks.reading_speed
"""

import sys
import tempfile
from pathlib import Path

import pandas as pd

from belletrist.reading import iter_table, parse_book, read_book, read_corpus
from benchmarks.measure import BELLETRIST, best_time, data_folder, run_process

CATALOGUE_COPIES = 12
STREAM = "import sys, belletrist.reading as r; sum(map(len, r.iter_table(sys.argv[1])))"


def plain_text(folder: Path) -> None:
    files = [file.path.read_bytes() for file in read_corpus(folder)]
    seconds = best_time(lambda: [len(parse_book("book.txt", data).text) for data in files])
    print(f"{folder.name}: {sum(map(len, files)) / seconds / 1e6:.0f} MB/s")


def formats(folder: Path) -> None:
    for path in sorted(folder.iterdir()):
        words = len(read_book(path).text.split())
        warm = best_time(lambda path=path: read_book(path))
        process = min(run_process([*BELLETRIST, "text", path]).seconds for _ in range(3))
        print(f"{path.name}: {words:,} words, {warm * 1000:.0f} ms, whole command {process:.2f} s")


def tables(catalogue: Path) -> None:
    header, rows = catalogue.read_bytes().split(b"\n", 1)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "catalogue.csv")
        path.write_bytes(header + b"\n" + rows * CATALOGUE_COPIES)
        count = sum(map(len, iter_table(path)))
        ours = best_time(lambda: sum(map(len, iter_table(path))), 2)
        options = {"dtype": str, "na_filter": False, "chunksize": 50_000}
        theirs = best_time(lambda: sum(map(len, pd.read_csv(path, **options))), 2)
        peak = run_process([sys.executable, "-c", STREAM, path]).peak_mb
    print(
        f"{count:,} CSV rows: {count / ours:,.0f} a second in {peak:.0f} MB, "
        f"{theirs / ours:.2f} times the speed of pandas.read_csv"
    )


if __name__ == "__main__":
    data = data_folder()
    plain_text(data / "novels-75")
    plain_text(data / "goodreads-success")
    formats(data / "formats")
    tables(data / "forum/catalogue.csv")
