"""The mood models as scikit-learn estimators."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from belletrist.files import PathLike
from belletrist.learning.metrics import Floats
from belletrist.mood.blurbs import Blurb, make_blurb
from belletrist.mood.emotions import EmotionCounter
from belletrist.mood.fitting import DEFAULT_METHOD, MoodFitter, MoodOptions, method_named
from belletrist.mood.tables import LabelledBooks, iter_rows
from belletrist.resources.affect import load_affect
from belletrist.resources.encoder import load_encoder

Blurbs = Iterable[str] | pd.DataFrame


class MoodClassifier(ClassifierMixin, BaseEstimator):
    """`X` is blurbs, or a data frame with `blurb` and perhaps `title` and `author`."""

    def __init__(self, method: str = DEFAULT_METHOD, options: MoodOptions | None = None) -> None:
        self.method = method
        self.options = options

    def fit(self, X: Blurbs, y: Iterable[Any]) -> Self:
        self.classes_, labels = np.unique(list(y), return_inverse=True)
        moods = [str(mood) for mood in self.classes_]
        books = LabelledBooks(_blurbs(X), moods, labels, np.eye(len(moods))[labels])
        fitter = MoodFitter(books, self.options or MoodOptions())
        rows = np.arange(len(labels))
        self.model_ = fitter.fit(method_named(self.method), rows, rows[:0])
        return self

    def predict_proba(self, X: Blurbs) -> Floats:
        """The moods' probabilities, scaled to sum to 1 as scikit-learn expects."""
        check_is_fitted(self)
        blurbs, model = _blurbs(X), self.model_
        vectors = load_encoder().encode([b.text for b in blurbs]) if model.needs_vectors else None
        chances = model.probabilities(blurbs, vectors)
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def predict(self, X: Blurbs) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])


class EmotionFeatures(TransformerMixin, BaseEstimator):
    """The paper's emotion counts, for English or Italian texts."""

    def __init__(
        self, affect: PathLike | None = None, language: str = "en", emotions: int = 32
    ) -> None:
        self.affect = affect
        self.language = language
        self.emotions = emotions

    def fit(self, X: Blurbs, y: object = None) -> Self:
        self.counter_ = EmotionCounter(load_affect(self.affect, self.language, self.emotions))
        return self

    def transform(self, X: Blurbs) -> pd.DataFrame:
        check_is_fitted(self)
        counts = [self.counter_.count(blurb.text) for blurb in _blurbs(X)]
        index = X.index if isinstance(X, pd.Series | pd.DataFrame) else None
        return pd.DataFrame(counts, index=index, columns=self.counter_.lexicon.emotions)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        return np.array(self.counter_.lexicon.emotions, dtype=object)


def _blurbs(X: Blurbs) -> list[Blurb]:
    frame = X if isinstance(X, pd.DataFrame) else pd.DataFrame({"blurb": list(X)})
    return [make_blurb(*row) for row in iter_rows(frame)]
