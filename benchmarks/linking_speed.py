"""Linking speed beside the bare lookup of the paper, and growth with the catalogue's size.

`--works 2700000` also grows the catalogue synthetically, which takes several minutes.
"""

import argparse
import csv
import json
import os
import random
import re
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import Stemmer

from belletrist.catalogue.store import open_catalogue
from belletrist.catalogue.titles import parse_title
from belletrist.forum.linking.linker import Linker, link_text
from belletrist.forum.linking.lookup import STOP_WORDS
from belletrist.reading.posts import iter_posts
from belletrist.reading.tables import read_table
from belletrist.running.settings import execution
from benchmarks.measure import BELLETRIST, best_time, data_folder, run_process

COPIES = {"hackernews": 40, "rational": 8, "tomt": 4}


def bare_lookup(catalogue):
    """The paper's method at its leanest: no spans, no sentences, no rows of output."""
    stemmer, word = Stemmer.Stemmer("english"), re.compile(r"[a-z0-9]+")

    def terms(text):
        return tuple(
            stemmer.stemWords([w for w in word.findall(text.lower()) if w not in STOP_WORDS])
        )

    titles = {terms(parse_title(work.title).text): work.id for work in catalogue}
    openings = {title[:size] for title in titles for size in range(2, len(title) + 1)}

    def link(text):
        words, found = terms(text), set()
        for first in range(len(words) - 1):
            stop = first + 2
            while stop <= len(words) and (phrase := words[first:stop]) in openings:
                if phrase in titles:
                    found.add(titles[phrase])
                stop += 1
        return found

    return link


def grow(table, works, path):
    """Add titles from a chain of the real titles' word pairs, under recombined authors' names."""
    rng, following = random.Random(0), defaultdict(list)
    for title in table["title"]:
        words = ["", *parse_title(title).text.split(), ""]
        for word, then in pairwise(words):
            following[word].append(then)
    people = [name.split() for cell in table["authors"] if (name := cell.split(";")[0].strip())]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["work_id", "title", "authors", "isbn", "ratings_count"])
        for number in range(works - len(table)):
            words = [rng.choice(following[""])]
            while len(words) < 14 and (word := rng.choice(following[words[-1]])):
                words.append(word)
            author = f"{rng.choice(people)[0]} {rng.choice(people)[-1]}"
            digits = f"9798{number:08}"
            check = -sum(int(digit) * (1, 3)[place % 2] for place, digit in enumerate(digits)) % 10
            ratings = int(rng.paretovariate(1.1))
            writer.writerow([f"new:{number}", " ".join(words), author, f"{digits}{check}", ratings])


def build(tables, folder):
    before = os.times()
    run = run_process([*BELLETRIST, "catalogue", "build", *tables, "-o", folder])
    processor = sum(os.times()[2:4]) - sum(before[2:4])
    print(
        f"build {len(open_catalogue(folder)):,} works: {run.seconds:.0f} s, "
        f"{processor:.0f} s of processor time, {run.peak_mb:.0f} MB"
    )


def compare(folders, scratch):
    linkers = [Linker(folder) for folder in folders]
    peer = bare_lookup(linkers[0].catalogue)
    for name, copies in COPIES.items():
        posts = iter_posts(data_folder() / "forum" / f"mentions-{name}.jsonl")
        texts = [post.text for post in posts] * copies
        bare = best_time(lambda texts=texts: [peer(text) for text in texts])
        print(f"{name}: bare lookup {len(texts) / bare:,.0f} posts/s")
        for linker in linkers:
            with execution(workers=1):
                ours = best_time(lambda texts=texts, linker=linker: list(linker.link(texts)))
            print(f"  {len(linker.catalogue):,} works, 1 worker: {len(texts) / ours:,.0f} posts/s, "
                  f"{bare / ours:.2f} of the bare lookup")  # fmt: skip

    single, many = scratch / "one.jsonl", scratch / "many.jsonl"
    text = "I finished It by Stephen King."
    single.write_text(json.dumps({"text": text}))
    many.write_bytes((data_folder() / "forum" / "mentions-hackernews.jsonl").read_bytes() * 200)
    for linker in linkers:
        seconds = best_time(lambda linker=linker: link_text(text, linker.catalogue), 20)
        print(f"{len(linker.catalogue):,} works: link_text {seconds * 1000:.1f} ms")
        for label, posts in (("one post", single), ("43,200 posts", many)):
            options = ["--catalogue", linker.catalogue.folder, "--format", "csv"]
            run = run_process([*BELLETRIST, "link", posts, *options])
            print(f"  command line, {label}: {run.seconds:.2f} s, {run.peak_mb:.0f} MB")


def main(works, scratch):
    tables = [data_folder() / "forum" / name for name in ("catalogue.csv", "editions.csv")]
    folders = [scratch / "real"]
    build(tables, folders[0])
    if works:
        grow(read_table(tables[0]), works, scratch / "grown.csv")
        folders.append(scratch / "grown")
        build([*tables, scratch / "grown.csv"], folders[1])
    compare(folders, scratch)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", type=int, help="Also measure a catalogue of this many works.")
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args().works, Path(folder))
