"""Training a request model, and measuring methods on posts that they have not seen."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from belletrist.catalogue.store import Catalogue, open_catalogue
from belletrist.errors import choose
from belletrist.files import PathLike, check_replaceable
from belletrist.forum.requests.fitting import DEFAULT_METHOD, RequestFitter, method_named
from belletrist.forum.requests.model import RequestModel
from belletrist.forum.requests.texts import LabelledPosts, read_labelled_posts
from belletrist.learning.calibration import fit_logistic, sigmoid
from belletrist.learning.evaluation import PROTOCOLS, OutOfFold, cross_validate, majority, score_row
from belletrist.learning.folds import Indexes, Splits, make_folds
from belletrist.learning.metrics import Floats
from belletrist.learning.store import fingerprint
from belletrist.reading.posts import Posts
from belletrist.resources.encoder import ENCODER_NAME
from belletrist.running.progress import tracked

BASELINES = ("majority", "length")
FOLDS = 5


@dataclass(frozen=True)
class RequestEvaluation:
    rows: pd.DataFrame
    predictions: dict[str, OutOfFold]


def train_requests(
    posts: "Posts | Sequence[os.PathLike[str]]",
    folder: PathLike | None = None,
    method: str = DEFAULT_METHOD,
    catalogue: PathLike | Catalogue | None = None,
) -> RequestModel:
    """Learn from labelled posts, measure the method, and write the model to `folder`.

    The `catalogue`'s tags are a feature of the paper's methods.
    """
    method = method_named(method)
    if folder is not None:
        check_replaceable(folder)
    labelled = read_labelled_posts(posts)
    fitter, labels = _fitter(labelled, catalogue), labelled.labels
    details: dict[str, Any] = {
        "posts": len(labels),
        "requests": int(labels.sum()),
        "fingerprint": fingerprint(zip(labelled.texts, labels.tolist(), strict=True)),
        "encoder": ENCODER_NAME if method == DEFAULT_METHOD else None,
        "scores": [],
    }
    if labelled.groups.max() > 0:
        splits = make_folds(labels, labelled.groups, FOLDS)
        details["scores"] = [
            _row(name, _out_of_fold(fitter, name, labelled, splits))
            for name in (method, "majority")
        ]
    model = replace(fitter.fit(method, np.arange(len(labels)), labels), details=details)
    if folder is not None:
        model.save(folder)
    return model


def evaluate_requests(
    posts: "Posts | Sequence[os.PathLike[str]]",
    methods: Sequence[str] = (DEFAULT_METHOD,),
    catalogue: PathLike | Catalogue | None = None,
    *,
    protocol: str = "nested",
    folds: int = FOLDS,
    seed: int = 0,
) -> RequestEvaluation:
    """Score methods beside the baselines that read no words; several files also get a row each.

    `nested` holds posters, threads and copies apart. `paper` shuffles single posts into the
    folds, and gives the score on shuffled labels in the `shuffled_` columns.
    """
    asked = [methods] if isinstance(methods, str) else methods
    names = list(dict.fromkeys(method_named(name) for name in asked if name not in BASELINES))
    nested = choose(protocol, PROTOCOLS, "protocol") == "nested"
    labelled = read_labelled_posts(posts)
    fitter = _fitter(labelled, catalogue)
    splits = make_folds(labelled.labels, labelled.groups if nested else None, folds, seed)
    shuffled = replace(labelled, labels=np.random.default_rng(seed).permutation(labelled.labels))
    sources = np.unique(labelled.sources).tolist()
    parts = {source: labelled.sources == source for source in sources if len(sources) > 1}
    rows, predictions = [], {}
    for name in (*names, *BASELINES):
        predictions[name] = _out_of_fold(fitter, name, labelled, splits)
        by_chance = None if nested else _out_of_fold(fitter, name, shuffled, splits)
        for group, chosen in ({"all": np.ones(len(labelled.labels), np.bool_)} | parts).items():
            rows.append(_row(name, predictions[name].subset(chosen), group))
            if by_chance:
                other = score_row(name, by_chance.subset(chosen))
                rows[-1] |= {f"shuffled_{key}": other[key] for key in ("accuracy", "macro_f1")}
    return RequestEvaluation(pd.DataFrame(rows), predictions)


def _fitter(posts: LabelledPosts, catalogue: PathLike | Catalogue | None) -> RequestFitter:
    tags = () if catalogue is None else open_catalogue(catalogue).tags
    return RequestFitter(posts.texts, posts.groups, tags)


def _out_of_fold(
    fitter: RequestFitter, name: str, posts: LabelledPosts, splits: Splits
) -> OutOfFold:
    def by_method(train: Indexes, test: Indexes) -> Floats:
        return fitter.probabilities(fitter.fit(name, train, posts.labels[train]), test)

    def by_length(train: Indexes, test: Indexes) -> Floats:
        length = np.log([len(text) for text in posts.texts]) - 5
        design = np.column_stack([np.ones(len(length)), posts.has_body, length, length**2])
        return sigmoid(design[test] @ fit_logistic(design[train], posts.labels[train], 0.1)[0])

    baselines = {"majority": majority(posts.labels), "length": by_length}
    folds: Any = tracked(splits, f"Scoring {name}", len(splits))
    return cross_validate(baselines.get(name, by_method), posts.labels, [folds], posts.groups)


def _row(name: str, result: OutOfFold, group: str = "all") -> dict[str, Any]:
    found = result.predicted[0]
    hits = int(found @ result.labels)
    return score_row(name, result, group) | {
        "precision": hits / found.sum() if found.any() else np.nan,
        "recall": hits / result.labels.sum() if result.labels.any() else np.nan,
    }
