"""The selection curve with its grid search, against a plain GridSearchCV loop, on one core."""

import warnings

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

    def plain(train, test, inner, order):
        classifier = LinearSVC(class_weight="balanced", random_state=0)
        search = GridSearchCV(classifier, {"C": svm.PENALTIES}, scoring="f1_weighted", cv=inner)
        subsets = (features[:, order[:size]] for size in sizes)
        return np.array(
            [search.fit(x[train], labels[train]).decision_function(x[test]) for x in subsets]
        )

    def run(curve):
        per_fold = [svm.sign_f1(curve(*fold), labels[fold[1]]) for fold in folds]
        scores[curve] = np.mean(per_fold, axis=0)

    ours, theirs = best_time(lambda: run(fast)), best_time(lambda: run(plain), 1)
    print(
        f"{genre} ({len(labels)} books): {ours:.2f} s against {theirs:.1f} s, "
        f"{theirs / ours:.0f} times faster; F1 differs by at most "
        f"{np.abs(scores[fast] - scores[plain]).max():.4f}"
    )


if __name__ == "__main__":
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        compare("Detective_and_mystery_stories")
        compare("Short_stories")
