"""Rebuild the shipped ranker of `link`, after scripts.build_link_phrases.

Usage: BELLETRIST_DATA=... python -m scripts.build_link_ranker
"""

import tempfile

import numpy as np

from belletrist.catalogue.building import build_catalogue
from belletrist.forum.linking.ordinary import SHIPPED
from belletrist.learning.store import fingerprint
from benchmarks.measure import data_folder
from scripts.link_training import Trainer, labelled_posts


def forum_catalogue(folder):
    tables = [data_folder() / "forum" / name for name in ("catalogue.csv", "editions.csv")]
    return build_catalogue(tables, folder)


if __name__ == "__main__":
    sets = labelled_posts(data_folder())
    with tempfile.TemporaryDirectory() as scratch:
        trainer = Trainer(sets, forum_catalogue(scratch))
    ranker = trainer.fit(np.arange(len(trainer.posts)))
    metadata = {
        "posts": {name: len(posts) for name, posts in sets.items()},
        "fingerprint": fingerprint((post.id, post.fields["work_ids"]) for post in trainer.posts),
        "scores": "See docs/results/linking.md.",
    }
    ranker.save(SHIPPED / "ranker", metadata)
    print(f"Threshold {ranker.threshold}, {len(ranker.features)} features")
