"""Evaluating methods on a labelled corpus, under the nested protocol or a paper's own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from belletrist.blas import one_blas_thread
from belletrist.errors import InputError, UsageError, choose, note
from belletrist.features.sets import FeatureOptions
from belletrist.learning.evaluation import PROTOCOLS, OutOfFold, cross_validate, majority
from belletrist.learning.folds import Indexes, Splits
from belletrist.learning.metrics import Floats
from belletrist.reading.corpus import Books
from belletrist.running.mapping import parallel_map
from belletrist.success.folds import FoldResult, fit_folds, new_splits, own_splits, within_genres
from belletrist.success.labels import LabelRule
from belletrist.success.methods.base import Tuning
from belletrist.success.methods.registry import (
    BASELINE,
    DEFAULT_METHOD,
    SVM_METHODS,
    Method,
    find_method,
    method_name,
)
from belletrist.success.methods.svm import paper_procedure
from belletrist.success.sample import MIN_PER_CLASS, LabelledCorpus, Sample, load_labelled


@dataclass(frozen=True)
class StudyOptions:
    """How a corpus is labelled, split and searched.

    `folds` defaults to the corpus's own `fold` column, or else 5. `repeats` defaults to 5, and
    to 1 under the paper protocol. `sizes` is how many feature subsets the SVM tries; 0 is all.
    `against` is the method that gains are measured over.
    """

    protocol: str = "nested"
    by_genre: bool = False
    folds: int | None = None
    repeats: int | None = None
    sizes: int = Tuning.sizes
    seed: int = 0
    against: str = BASELINE
    labels: LabelRule = field(default_factory=LabelRule)
    features: FeatureOptions = field(default_factory=FeatureOptions)

    def __post_init__(self) -> None:
        object.__setattr__(self, "protocol", choose(self.protocol, PROTOCOLS, "protocol"))
        least = {"folds": 2, "repeats": 1, "sizes": 0, "seed": 0}
        for name, lowest in least.items():
            if (value := getattr(self, name)) is not None and value < lowest:
                raise UsageError(f"{name} must be at least {lowest}, not {value}.")

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.seed, self.sizes)


@dataclass(frozen=True)
class Run:
    """One method's out-of-fold answers, from one pooled model or studied genre by genre.

    `curves` gives each genre's weighted F1 by subset size. Under the paper protocol, `shuffled`
    is the same procedure on shuffled labels, and `ranked_on` says where features were ranked.
    """

    method: str
    by_genre: bool
    answers: OutOfFold
    folds: Sequence[FoldResult] = ()
    curves: Mapping[str, Mapping[int, float]] = field(default_factory=dict)
    ranked_on: str | None = None
    shuffled: OutOfFold | None = None


@dataclass(frozen=True)
class Study:
    """`genres` are those with enough books of both classes to be scored by themselves."""

    labelled: LabelledCorpus
    options: StudyOptions
    genres: list[str]
    runs: list[Run]


def run_study(
    books: Books,
    methods: str | Sequence[str] = DEFAULT_METHOD,
    options: StudyOptions | None = None,
    explain: bool = False,
) -> Study:
    """Evaluate methods beside the baselines. `explain` also keeps each fold's weights."""
    options = options or StudyOptions()
    names = [method_name(name) for name in ([methods] if isinstance(methods, str) else methods)]
    if "forest" in names:
        names.insert(names.index("forest") + 1, "forest-svm")
    against = choose(options.against, dict.fromkeys(["majority", BASELINE, *names]), "method")
    options = replace(options, against=against)
    found = [find_method(name, options.features) for name in dict.fromkeys(names)]
    sets = {name: features for method in found for name, features in method.sets.items()}
    return study_corpus(load_labelled(books, options.labels, sets), found, options, explain)


def study_corpus(
    labelled: LabelledCorpus, methods: Sequence[Method], options: StudyOptions, explain: bool
) -> Study:
    sample, paper = labelled.sample, options.protocol == "paper"
    genres = _usable_genres(sample) if options.by_genre or paper else []
    if options.by_genre and (sample.books.genres == "").all():
        raise InputError("Scores by genre need a `genre` column, or a folder for each genre.")
    if paper:  # The papers' folds ignore authors and duplicates.
        sample = replace(sample, groups=np.arange(len(sample.labels)))
    folds = [fold or "" for fold in labelled.corpus.column("fold")]
    own = options.folds is None and all(folds)
    if own:
        note("The corpus's own folds are used; --folds 5 makes new ones.")

    def splits_of(sample: Sample, by_genre: bool) -> list[Splits]:
        if own:
            return [own_splits(sample, folds, by_genre)]
        repeats = options.repeats or (1 if paper else 5)
        return new_splits(sample, options.folds or 5, repeats, options.seed, by_genre)

    def runs_of(method: Method | None, sample: Sample, by_genre: bool) -> list[Run]:
        repeats = splits_of(sample, by_genre)
        if method is None:
            return [_majority_run(sample, repeats, by_genre)]
        if paper and method.name in SVM_METHODS:
            return [
                _paper_run(method.name, sample, repeats, options.tuning, by_genre, rank_on_all)
                for rank_on_all in (True, False)
            ]
        per_genre = by_genre and not method.reads_all_genres
        answers, results = fit_folds(method, sample, repeats, options.tuning, per_genre, explain)
        return [Run(method.name, by_genre, answers, results, _mean_curves(results))]

    runs = []
    for method in [None, find_method(BASELINE), *(m for m in methods if m.name != BASELINE)]:
        for by_genre in (False, True) if genres else (False,):
            real = runs_of(method, sample, by_genre)
            if paper:
                shuffled = runs_of(method, sample.shuffled(options.seed, by_genre), by_genre)
                real = [replace(a, shuffled=b.answers) for a, b in zip(real, shuffled, strict=True)]
            runs += real
    return Study(labelled, options, genres, runs)


def _usable_genres(sample: Sample) -> list[str]:
    usable = []
    for genre in sorted(set(sample.books.genres.tolist()) - {""}):
        failures, successes = np.bincount(sample.labels[sample.books.genres == genre], minlength=2)
        if min(failures, successes) >= MIN_PER_CLASS:
            usable.append(genre)
        else:
            note(
                f"{genre} has {successes} successes and {failures} failures, too few for a score "
                f"of its own ({MIN_PER_CLASS} of each)."
            )
    return usable


def _majority_run(sample: Sample, repeats: list[Splits], by_genre: bool) -> Run:
    if by_genre:
        repeats = [within_genres(sample, splits) for splits in repeats]
    answers = cross_validate(majority(sample.labels), sample.labels, repeats, sample.groups)
    return Run("majority", by_genre, answers)


def _mean_curves(results: Sequence[FoldResult]) -> dict[str, dict[int, float]]:
    scores: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        for size, score in result.curve.items():
            scores[result.genre][size].append(score)
    return {
        genre: {size: float(np.mean(values)) for size, values in curve.items()}
        for genre, curve in scores.items()
    }


def _paper_run(
    name: str,
    sample: Sample,
    repeats: list[Splits],
    tuning: Tuning,
    by_genre: bool,
    rank_on_all: bool,
) -> Run:
    genres = sample.books.genres if by_genre else np.full(len(sample.labels), "all")
    table, labels = sample.books.tables[name], sample.labels
    parts = [
        (repeat, str(genre), rows)
        for repeat in range(len(repeats))
        for genre in np.unique(genres)
        if np.bincount(labels[rows := np.flatnonzero(genres == genre)], minlength=2).min()
        >= MIN_PER_CLASS
    ]

    def fit(part: tuple[int, str, Indexes]) -> tuple[Floats, dict[int, float]]:
        repeat, _, rows = part
        tests = [np.isin(rows, test) for _, test in repeats[repeat]]
        splits = [(np.flatnonzero(~test), np.flatnonzero(test)) for test in tests if test.any()]
        with one_blas_thread():
            return paper_procedure(table[rows], labels[rows], splits, tuning, rank_on_all)

    decisions = np.zeros((len(repeats), len(labels)))
    curves: dict[str, dict[int, float]] = {}
    fits = parallel_map(fit, parts, label=f"Fitting {name}")
    for (repeat, genre, rows), (values, curve) in zip(parts, fits, strict=True):
        decisions[repeat, rows] = values
        curves.setdefault(genre, curve)
    scores = np.stack([-decisions, decisions], axis=-1)
    answers = OutOfFold(labels, sample.groups, scores, (decisions > 0).astype(np.intp))
    ranked_on = "all books" if rank_on_all else "training fold"
    return Run(name, by_genre, answers, curves=curves, ranked_on=ranked_on)
