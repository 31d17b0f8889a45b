"""The request models as a scikit-learn estimator."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from belletrist.errors import InputError
from belletrist.forum.requests.fitting import DEFAULT_METHOD, RequestFitter, method_named
from belletrist.forum.requests.prediction import RequestFinder
from belletrist.forum.requests.texts import text_of
from belletrist.learning.folds import linked_groups
from belletrist.learning.metrics import Floats
from belletrist.reading.posts import Posts, iter_posts


class RequestClassifier(ClassifierMixin, BaseEstimator):
    """`X` is texts, or a data frame of posts. The greater of the two labels marks a request."""

    def __init__(self, method: str = DEFAULT_METHOD, tags: Sequence[str] = ()) -> None:
        self.method = method
        self.tags = tags

    def fit(self, X: Posts, y: Iterable[Any]) -> Self:
        self.classes_, labels = np.unique(list(y), return_inverse=True)
        if len(self.classes_) != 2:
            raise InputError(f"Posts need exactly two labels, not {len(self.classes_)}.")
        texts = [text_of(post) for post in iter_posts(X)]
        fitter = RequestFitter(texts, linked_groups(texts), self.tags)
        self.model_ = fitter.fit(method_named(self.method), np.arange(len(texts)), labels)
        return self

    def predict_proba(self, X: Posts) -> Floats:
        check_is_fitted(self)
        chances = np.nan_to_num(RequestFinder(self.model_).probabilities(list(iter_posts(X))))
        return np.column_stack([1 - chances, chances])

    def predict(self, X: Posts) -> NDArray[Any]:
        is_request = self.predict_proba(X)[:, 1] >= 0.5
        return np.asarray(self.classes_[is_request.astype(np.intp)])
