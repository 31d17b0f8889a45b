import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.svm import LinearSVC

from belletrist.learning import svm
from belletrist.learning.folds import make_folds
from belletrist.learning.trees import Bagging, grow_forest


def problem(rows=60, columns=80):
    rng = np.random.default_rng(0)
    features = rng.normal(size=(rows, columns)) / np.sqrt(columns)
    return features, (features[:, :5].sum(axis=1) + rng.normal(0, 0.1, rows) > 0.1).astype(int)


def liblinear(penalty=1.0):
    return LinearSVC(C=penalty, class_weight="balanced", dual=False, tol=1e-10, max_iter=10_000)


@pytest.mark.parametrize("columns", [6, 80])
@pytest.mark.parametrize("penalty", [1e-4, 1.0, 1e3])
def test_the_svm_is_liblinears(columns, penalty):
    features, labels = problem(columns=columns)
    weights, intercept = svm.fit_svm(features, labels, penalty)
    theirs = liblinear(penalty).fit(features, labels).decision_function(features)
    assert features @ weights + intercept == pytest.approx(theirs, rel=1e-3, abs=1e-4)


def test_the_selection_curve_is_grid_searchs():
    features, labels = problem()
    train, test = make_folds(labels)[0]
    inner, sizes = make_folds(labels[train]), np.array([10, 50, 80])
    order = svm.rank_features(features[train], labels[train], 1.0)
    curve = svm.selection_curve(features, labels, (train, test), inner, order, sizes)
    for size, ours in zip(sizes, curve, strict=True):
        kept = features[:, order[:size]]
        search = GridSearchCV(liblinear(), {"C": svm.PENALTIES}, scoring="f1_weighted", cv=inner)
        theirs = search.fit(kept[train], labels[train]).decision_function(kept[test])
        assert ours == pytest.approx(theirs, abs=1e-3)


def test_subset_sizes():
    assert svm.subset_sizes(34, 12).tolist() == [34]
    assert svm.subset_sizes(53, 0).tolist() == [50, 51, 52, 53]
    assert svm.subset_sizes(800, 5).tolist() == [50, 100, 200, 400, 800]


def test_a_forest_fits_what_it_saw_and_can_be_cut_short():
    features, labels = problem()
    forest = grow_forest(features, labels, Bagging(1.0, False, 0.5), trees=5, seed=0)
    assert forest.predict(features).tolist() == labels.tolist()
    assert forest.predict(features, depth=0) == pytest.approx(labels.mean())
