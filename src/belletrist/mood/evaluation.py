"""Training a mood model, and measuring methods on books that they have not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from belletrist.errors import choose, note
from belletrist.files import PathLike, check_replaceable
from belletrist.learning.evaluation import (
    PROTOCOLS,
    FitPredict,
    OutOfFold,
    cross_validate,
    majority,
    score_row,
)
from belletrist.learning.folds import Indexes, Splits, make_folds
from belletrist.learning.metrics import Floats, calibration_error
from belletrist.learning.store import fingerprint
from belletrist.mood.fitting import DEFAULT_METHOD, MoodFitter, MoodOptions, method_named
from belletrist.mood.model import MoodModel
from belletrist.mood.paper import TREE_METHODS, AuthorShares
from belletrist.mood.tables import LabelledBooks, read_labelled
from belletrist.reading.tables import Table
from belletrist.resources.encoder import ENCODER_NAME
from belletrist.running.progress import tracked

BASELINES = ("majority", "author")
FOLDS = 5
PAPER_FOLDS = 10

_NOBODY = np.empty(0, np.intp)


@dataclass(frozen=True)
class MoodEvaluation:
    """`confusion` has, for each method, true moods down and predicted moods across.

    `trees` holds each of the paper's methods that was asked for, fitted on all the books.
    """

    protocol: str
    rows: pd.DataFrame
    confusion: dict[str, pd.DataFrame]
    trees: dict[str, MoodModel]


def train_moods(
    table: Table,
    folder: PathLike | None = None,
    method: str = DEFAULT_METHOD,
    options: MoodOptions | None = None,
) -> MoodModel:
    """Learn the table's own moods, measure the method, and write the model to `folder`."""
    method, options = method_named(method), options or MoodOptions()
    if folder is not None:
        check_replaceable(folder)
    books = read_labelled(table, options.merge)
    fitter = MoodFitter(books, options, [method])
    details: dict[str, Any] = {
        "books": dict(zip(books.moods, np.bincount(books.labels).tolist(), strict=True)),
        "fingerprint": fingerprint(zip(books.blurbs, books.targets.tolist(), strict=True)),
        "encoder": ENCODER_NAME if method == DEFAULT_METHOD else None,
        "auxiliary": options.auxiliary is not None,
        "scores": [],
    }
    if len(np.unique(fitter.groups)) > 1:
        splits = _authors_apart(fitter, FOLDS, seed=0)
        details["scores"] = [
            _row(name, _out_of_fold(fitter, name, books, splits), books)
            for name in (method, "majority")
        ]
    model = replace(fitter.fit(method, np.arange(len(books.labels)), _NOBODY), details=details)
    if folder is not None:
        model.save(folder)
    return model


def evaluate_moods(
    table: Table,
    methods: Sequence[str] = (DEFAULT_METHOD,),
    options: MoodOptions | None = None,
    *,
    protocol: str = "nested",
    folds: int = FOLDS,
    seed: int = 0,
) -> MoodEvaluation:
    """Score methods beside the baselines that read no text.

    `nested` holds authors apart, and gives the paper's ten random folds in the `random_folds_`
    columns. `paper` scores on those folds, and gives shuffled labels in the `shuffled_` columns.
    """
    asked = [methods] if isinstance(methods, str) else methods
    names = list(dict.fromkeys(method_named(name) for name in asked if name not in BASELINES))
    protocol, options = choose(protocol, PROTOCOLS, "protocol"), options or MoodOptions()
    books = read_labelled(table, options.merge)
    fitter = MoodFitter(books, options, names)
    random_folds = make_folds(books.labels, None, PAPER_FOLDS, seed)
    if protocol == "nested":
        splits, beside, other_books = _authors_apart(fitter, folds, seed), "random_folds", books
    else:
        order = np.random.default_rng(seed).permutation(len(books.labels))
        other_books = replace(books, labels=books.labels[order], targets=books.targets[order])
        splits, beside = random_folds, "shuffled"
    rows, confusion = [], {}
    for name in (*names, *BASELINES):
        result = _out_of_fold(fitter, name, books, splits)
        other = score_row(name, _out_of_fold(fitter, name, other_books, random_folds))
        compared = {f"{beside}_{metric}": other[metric] for metric in ("accuracy", "macro_f1")}
        rows.append(_row(name, result, books) | compared)
        confusion[name] = _confusion(result, books.moods)
    everything = np.arange(len(books.labels))
    trees = {name: fitter.fit(name, everything, _NOBODY) for name in names if name in TREE_METHODS}
    return MoodEvaluation(protocol, pd.DataFrame(rows), confusion, trees)


def _authors_apart(fitter: MoodFitter, folds: int, seed: int) -> Splits:
    if unknown := sum(not blurb.author for blurb in fitter.books.blurbs):
        note(
            f"{unknown} books have no author, so one author may be on both sides of a fold, "
            "which flatters the scores."
        )
    return make_folds(fitter.books.labels, fitter.groups, folds, seed)


def _out_of_fold(fitter: MoodFitter, name: str, books: LabelledBooks, splits: Splits) -> OutOfFold:
    def fit_predict(train: Indexes, test: Indexes) -> Floats:
        return fitter.probabilities(fitter.fit(name, train, test, books), test)

    baselines = {"majority": majority(books.labels), "author": _author_alone(books)}
    folds: Any = tracked(splits, f"Scoring {name}", len(splits))
    return cross_validate(baselines.get(name, fit_predict), books.labels, [folds], fitter.groups)


def _author_alone(books: LabelledBooks) -> FitPredict:
    authors = np.array([blurb.author for blurb in books.blurbs], dtype=object)

    def fit_predict(train: Indexes, test: Indexes) -> tuple[Floats, Indexes]:
        known = AuthorShares.fit(authors[train].tolist(), books.labels[train], len(books.moods))
        rows = known.rows_of(authors[test].tolist())
        # The overall shares only break ties; as scores, they would vary from fold to fold.
        decided = (known.shares[rows] + 1e-6 * known.shares[-1]).argmax(axis=1)
        return np.where(rows[:, None] < 0, 1 / len(books.moods), known.shares[rows]), decided

    return fit_predict


def _confusion(result: OutOfFold, moods: list[str]) -> pd.DataFrame:
    counts = np.zeros((len(moods), len(moods)), np.int64)
    np.add.at(counts, (result.labels, result.predicted[0]), 1)
    return pd.DataFrame(counts, index=pd.Index(moods, name="mood"), columns=moods)


def _row(name: str, result: OutOfFold, books: LabelledBooks) -> dict[str, Any]:
    counts = _confusion(result, books.moods).to_numpy()
    hits = counts.diagonal()
    gaps = map(calibration_error, books.targets.T, result.scores[0].T)
    return score_row(name, result) | {
        "macro_precision": float((hits / counts.sum(axis=0).clip(1)).mean()),
        "macro_recall": float((hits / counts.sum(axis=1).clip(1)).mean()),
        "calibration_error": np.nan if name in BASELINES else float(np.mean(list(gaps))),
    }
