"""A study's results as tables: its scores, and the features for and against."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from belletrist.errors import UsageError
from belletrist.learning.evaluation import OutOfFold, resampled_scores, with_intervals
from belletrist.learning.metrics import METRICS, Floats
from belletrist.reading.corpus import Books, read_corpus
from belletrist.success.folds import FoldResult
from belletrist.success.methods.forest_features import TOPIC
from belletrist.success.methods.registry import BASELINE, DEFAULT_METHOD
from belletrist.success.study import Run, Study, StudyOptions, run_study

MEAN = "mean of genres"
STRONGEST = 30
_GAINS = ("weighted_f1", "accuracy", "roc_auc")

Samples = dict[str, Floats]


def evaluate(
    books: Books, methods: str | Sequence[str] = DEFAULT_METHOD, **options: Any
) -> pd.DataFrame:
    """Evaluation rows for the methods and the baselines. Options: `StudyOptions`."""
    return score_table(run_study(books, methods, StudyOptions(**options)))


def explain(
    books: Books, method: str = "roget", top: int = STRONGEST, **options: Any
) -> pd.DataFrame:
    """Each genre's `top` features for and against success. Options: `StudyOptions`."""
    return weight_table(explaining_study(books, method, StudyOptions(**options)), top)


def explaining_study(books: Books, method: str, options: StudyOptions) -> Study:
    if options.protocol != "nested":
        raise UsageError("Weights come from the nested protocol only.")
    corpus = read_corpus(books)
    asked = replace(options, by_genre="genre" in corpus.columns, repeats=options.repeats or 1)
    return run_study(corpus, method, asked, explain=True)


def score_table(study: Study) -> pd.DataFrame:
    """A row for each method and group. Gains are paired, over the study's `against` method."""
    against = study.options.against
    scored = [(run, _group_samples(study, run.answers, run.by_genre)) for run in study.runs]
    theirs = {g: s for run, groups in scored if run.method == against for g, s in groups.items()}
    rows = []
    for run, groups in scored:
        shuffled = run.shuffled and _group_samples(study, run.shuffled, run.by_genre)
        for group, samples in groups.items():
            answers = _answers_in(study, run.answers, group)
            row: dict[str, Any] = {"method": run.method, "group": group, "n": len(answers.labels)}
            if shuffled:
                row["ranked_on"] = run.ranked_on
                row["weighted_f1"] = None  # Holds its place beside the shuffled score.
                row |= {f"shuffled_{m}": shuffled[group][m][0] for m in _GAINS}
            row |= with_intervals(samples)
            gains = with_intervals({m: samples[m] - theirs[group][m] for m in METRICS})
            row |= {f"gain_{k}": value for k, value in gains.items() if k.startswith(_GAINS)}
            for label, name in ((1, "success_accuracy"), (0, "failure_accuracy")):
                row[name] = (answers.predicted[:, answers.labels == label] == label).mean()
            rows.append(row | {"authors_apart": _authors_apart(study)})
    return pd.DataFrame(rows)


def _authors_apart(study: Study) -> bool:
    return study.options.protocol == "nested" and study.labelled.authors_known


def _answers_in(study: Study, answers: OutOfFold, group: str) -> OutOfFold:
    if group == "all":
        return answers
    genres = study.genres if group == MEAN else [group]
    return answers.subset(np.isin(study.labelled.sample.books.genres, genres))


def _group_samples(study: Study, answers: OutOfFold, by_genre: bool) -> dict[str, Samples]:
    if not by_genre:
        return {"all": resampled_scores(answers)}
    groups = {
        genre: resampled_scores(_answers_in(study, answers, genre), seed)
        for seed, genre in enumerate(study.genres)
    }
    mean = {m: np.mean([samples[m] for samples in groups.values()], axis=0) for m in METRICS}
    return groups | {MEAN: mean}


def weight_table(study: Study, top: int = STRONGEST, method: str | None = None) -> pd.DataFrame:
    """Each feature's mean weight over the folds, where a feature left out weighs 0.

    `stability` is the share of folds in which it was among the 30 strongest on its side.
    `top` keeps so many features each way; 0 keeps all. The default method is the first asked.
    """
    method = method or next((run.method for run in weighted_runs(study)), BASELINE)
    folds: dict[str, list[FoldResult]] = {}
    for run in weighted_runs(study):
        for fold in run.folds if run.method == method else ():
            if fold.weights and fold.genre in (study.genres if run.by_genre else ["all"]):
                folds.setdefault(fold.genre, []).append(fold)
    if not folds:
        raise UsageError(f"The method {method!r} has no features to explain.")
    return pd.concat([_weights(*genre, top) for genre in folds.items()], ignore_index=True)


def weighted_runs(study: Study) -> list[Run]:
    return [run for run in study.runs if any(fold.weights for fold in run.folds)]


def _weights(genre: str, folds: list[FoldResult], top: int) -> pd.DataFrame:
    weights = pd.DataFrame([fold.weights for fold in folds])
    # Each fold learns its own topics, so one that another fold lacks was not rejected there.
    weights = weights.fillna({name: 0.0 for name in weights if not str(name).startswith(TOPIC)})
    mean = weights.mean().sort_index().sort_values(ascending=False, kind="stable")
    strongest: Counter[tuple[object, float]] = Counter()
    for _, fold in weights.iterrows():
        strongest.update((name, 1) for name in fold[fold > 0].nlargest(STRONGEST).index)
        strongest.update((name, -1) for name in fold[fold < 0].nsmallest(STRONGEST).index)
    if top:
        mean = pd.concat([mean[mean > 0].head(top), mean[mean < 0].tail(top)])
    stability = [strongest[name, np.sign(weight)] / len(folds) for name, weight in mean.items()]
    return pd.DataFrame(
        {"genre": genre, "feature": mean.index, "weight": mean.to_numpy(), "stability": stability}
    )
