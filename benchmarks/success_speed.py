"""The selection curve with its grid search, against a plain GridSearchCV loop, on one core."""

import warnings
from functools import partial

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from belletrist.features import extract_features
from belletrist.learning import svm
from belletrist.learning.folds import make_folds
from benchmarks.measure import best_time, data_folder

SIZES = 20


def compare(genre):
    table = extract_features(data_folder() / "goodreads-success" / genre, "roget")
    features = table.drop(columns="file").to_numpy()
    labels = table["file"].str.startswith("success").to_numpy(int)
    sizes, folds = svm.subset_sizes(features.shape[1], SIZES), []
    for train, test in make_folds(labels):
        inner = make_folds(labels[train])
        penalty = svm.best_penalty(features[train], labels[train], inner)
        folds.append(
            (train, test, inner, svm.rank_features(features[train], labels[train], penalty))
        )
    scores = {}

    def fast(train, test, inner, order):
        return svm.selection_curve(features, labels, (train, test), inner, order, sizes)

    def plain(train, test, inner, order, **solver):
        classifier = LinearSVC(class_weight="balanced", random_state=0, **solver)
        search = GridSearchCV(classifier, {"C": svm.PENALTIES}, scoring="f1_weighted", cv=inner)
        subsets = (features[:, order[:size]] for size in sizes)
        return np.array(
            [search.fit(x[train], labels[train]).decision_function(x[test]) for x in subsets]
        )

    def run(curve):
        per_fold = [svm.sign_f1(curve(*fold), labels[fold[1]]) for fold in folds]
        scores[curve] = np.mean(per_fold, axis=0)

    ours = best_time(lambda: run(fast))
    print(f"{genre}, {len(labels)} books: {ours:.2f} s")
    # At its defaults liblinear stops well short of the optimum when C is large.
    converged = partial(plain, dual=False, tol=1e-8, max_iter=100_000)
    for name, peer in (("at its defaults", plain), ("run to convergence", converged)):
        theirs = best_time(partial(run, peer), 1)
        print(
            f"  GridSearchCV {name}: {theirs:.1f} s, {theirs / ours:.0f} times as long; "
            f"F1 differs by at most {np.abs(scores[fast] - scores[peer]).max():.4f}"
        )


if __name__ == "__main__":
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        compare("Detective_and_mystery_stories")
