"""Labelled posts to a fitted ranker, with its threshold chosen on held-out threads."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from belletrist.catalogue.names import NameIndex
from belletrist.catalogue.store import Catalogue
from belletrist.forum.linking.candidates import find_candidates
from belletrist.forum.linking.evidence import Evidence, gather_evidence
from belletrist.forum.linking.ordinary import shipped_phrases
from belletrist.forum.linking.prose import Prose
from belletrist.forum.linking.ranker import Ranker, best_apart
from belletrist.forum.linking.references import without_markup
from belletrist.forum.linking.scoring import labels_of
from belletrist.learning.calibration import sigmoid
from belletrist.learning.folds import linked_groups, make_folds
from belletrist.reading.posts import Post, iter_posts
from belletrist.reading.tables import read_table
from scripts.link_network import NetworkSettings, fit_network

PUBLIC_SETS = ("hackernews", "rational", "tomt")
# Each source's weight, and the share of its true mentions that are taken to carry a label.
SOURCES = {
    "hackernews": (3, 0.97),
    "rational": (1.5, 0.75),
    "tomt": (0.5, 0.95),
    "reddit": (2, 0.97),
}
# Only the answer is labelled in tomt, and a longer reply often names other books too.
LONG_ANSWER, LONG_ANSWER_SHARE = 100, 0.75
THRESHOLDS = np.arange(0.25, 0.76, 0.05)


def labelled_posts(data: Path) -> dict[str, list[Post]]:
    sets = {name: [*iter_posts(data / "forum" / f"mentions-{name}.jsonl")] for name in PUBLIC_SETS}
    table = read_table(Path(__file__).with_name("link_labels.csv"))
    labels = dict(zip(table["id"], table["work_ids"], strict=True))
    sets["reddit"] = [
        replace(post, fields={"work_ids": labels[post.id]})
        for year in (2013, 2019)
        for post in iter_posts(data / "forum" / f"requests-reddit-{year}.jsonl")
        if post.id in labels
    ]
    return sets


@dataclass(frozen=True)
class View:
    """The posts' candidate pairs, as they look with one version of the catalogue."""

    weight: float
    pairs: Evidence
    design: np.ndarray
    labels: np.ndarray


class Trainer:
    """Evidence is gathered once. It holds nothing learned from labels, so every fold shares it."""

    def __init__(self, sets: dict[str, list[Post]], catalogue: Catalogue) -> None:
        self.posts = [post for posts in sets.values() for post in posts]
        self.sources = np.array([name for name, posts in sets.items() for _ in posts])
        texts = [without_markup(post.content) for post in self.posts]
        self.groups = linked_groups([post.thread_id for post in self.posts], texts)
        self.gold = [{catalogue.row_of(each) for each in labels_of(post)} for post in self.posts]
        self.weights, self.shares = np.array([SOURCES[name] for name in self.sources]).T
        long = np.array([len(text) > LONG_ANSWER for text in texts])
        self.shares[long & (self.sources == "tomt")] = LONG_ANSWER_SHARE

        names = catalogue.names
        shown = np.random.default_rng(0).random(len(catalogue)) < 0.5
        patchy = replace(
            names, fame=names.fame * shown, signatures=names.signatures * shown[:, None]
        )
        self.views = [
            self._view(1, texts, names),
            self._view(0.4, texts, replace(names, fame=names.fame * 0)),
            self._view(0.2, texts, patchy),
            self._view(0.15, texts, names, without_answers=True),
            self._view(0.05, [text.lower() for text in texts], names),
        ]
        self.features = tuple(self.views[0].pairs.features)

    def folds(self, posts: np.ndarray, count: int, seed: int = 0):
        splits = make_folds(self.sources[posts], self.groups[posts], count, seed)
        return [(posts[train], posts[test]) for train, test in splits]

    def fit(self, posts: np.ndarray) -> Ranker:
        """A ranker and its threshold, from these posts alone."""
        view = self.views[0]
        held_out = np.full(len(view.labels), -1.0)
        for train, test in self.folds(posts, 3):
            rows = np.isin(view.pairs.post, test) & ~view.pairs.features["form_series"]
            held_out[rows] = sigmoid(self._network(train).log_odds(view.design[rows]))
        scores = [self._mean_f1(posts, held_out, threshold) for threshold in THRESHOLDS]
        smoothed = np.convolve(scores, [1, 1, 1], "valid")  # The sets are small, the curve ragged.
        threshold = round(float(THRESHOLDS[smoothed.argmax() + 1]), 2)
        return replace(self._network(posts), threshold=threshold)

    def _network(self, posts: np.ndarray) -> Ranker:
        parts = []
        for view in self.views:
            rows = np.isin(view.pairs.post, posts)
            post = view.pairs.post[rows]
            weights = view.weight * self.weights[post]
            parts.append((view.design[rows], view.labels[rows], weights, self.shares[post]))
        columns = map(np.concatenate, zip(*parts, strict=True))
        return fit_network(self.features, *columns, NetworkSettings())

    def _mean_f1(self, posts: np.ndarray, confidence: np.ndarray, threshold: float) -> float:
        pairs = self.views[0].pairs
        found = {post: set() for post in posts.tolist()}
        for pair in best_apart(pairs.post, pairs.start, pairs.end, confidence, threshold):
            found[pairs.post[pair]].add(pairs.work[pair])
        scores = []
        for source in np.unique(self.sources[posts]):
            sets = [(found[post], self.gold[post]) for post in posts[self.sources[posts] == source]]
            right = sum(len(linked & gold) for linked, gold in sets)
            scores.append(2 * right / sum(len(linked) + len(gold) for linked, gold in sets))
        return float(np.mean(scores))

    def _view(
        self, weight: float, texts: list[str], names: NameIndex, without_answers: bool = False
    ) -> View:
        prose, phrases = Prose(texts), shipped_phrases()
        found = find_candidates(prose, names, phrases)
        if without_answers:
            # What is left are near matches, which must be refused. The author's other rows go
            # too, as they are often unmerged editions of the answer.
            def is_other(post: int, work: int) -> bool:
                authors = {names.signatures[answer, 0] for answer in self.gold[post]} - {0}
                return work not in self.gold[post] and names.signatures[work, 0] not in authors

            posts, works = prose.text_of[found.first[found.phrase]], names.works[found.name]
            kept = np.fromiter(map(is_other, posts, works), bool)
            found = replace(
                found, phrase=found.phrase[kept], name=found.name[kept], typos=found.typos[kept]
            )
        pairs = gather_evidence(prose, found, names, phrases)
        design = np.array(list(pairs.features.values()), np.float32).T.copy()
        return View(weight, pairs, design, self._labels(pairs))

    def _labels(self, pairs: Evidence) -> np.ndarray:
        """A pair is right if its work is labelled, unless a longer phrase there names it too."""
        spans = {}
        for pair, (post, work) in enumerate(zip(pairs.post, pairs.work, strict=True)):
            if work in self.gold[post]:
                spans.setdefault((post, work), {})[pair] = (pairs.start[pair], pairs.end[pair])
        labels = np.zeros(len(pairs.post), bool)
        for of_work in spans.values():
            for pair, (start, end) in of_work.items():
                others = set(of_work.values()) - {(start, end)}
                labels[pair] = not any(first <= start and end <= last for first, last in others)
        return labels
