"""Rebuild the shipped table of how common English phrases are.

Usage: BELLETRIST_DATA=... python -m scripts.build_link_phrases
"""

import textwrap

from belletrist.forum.linking.ordinary import SHIPPED, count_phrases
from belletrist.reading.posts import iter_posts
from belletrist.reading.tables import read_table
from benchmarks.measure import data_folder

SOURCES = ["requests-reddit-2013", "requests-reddit-2019", "blurbs-unlabelled", "goodreads-success"]
BOOK_SAMPLE = slice(10_000, 30_000)  # Past the front matter.


def passages():
    data = data_folder()
    for name in SOURCES[:2]:
        yield [post.content for post in iter_posts(data / "forum" / f"{name}.jsonl")]
    yield read_table(data / "blurbs" / "blurbs-unlabelled.csv")["blurb"].tolist()
    for path in sorted((data / "goodreads-success").rglob("*.txt")):
        if "poetry" not in str(path).lower() and "drama" not in str(path).lower():
            text = path.read_text(encoding="utf-8", errors="replace")[BOOK_SAMPLE]
            yield textwrap.wrap(" ".join(text.split()), 1000)


if __name__ == "__main__":
    phrases = count_phrases(passages(), fewest=4)
    phrases.save(SHIPPED / "phrases", SOURCES)
    print(f"{len(phrases.keys):,} phrases")
