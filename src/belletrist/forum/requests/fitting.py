"""Any request method, fitted on any part of a set of labelled posts."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from belletrist.errors import choose
from belletrist.forum.requests.model import RequestModel
from belletrist.forum.requests.paper import PAPER_METHODS, features_of, fit_paper_model, plain_tags
from belletrist.forum.requests.texts import gist_of
from belletrist.learning.folds import Indexes
from belletrist.learning.metrics import Floats
from belletrist.learning.short_texts.fitting import Task, TextSet, fit_text_model
from belletrist.learning.short_texts.model import TextModel
from belletrist.learning.short_texts.terms import KINDS
from belletrist.resources.encoder import load_encoder

DEFAULT_METHOD = "encoder"
METHODS = (DEFAULT_METHOD, "ngrams", *PAPER_METHODS)
RIDGE = 2.0

_ALIASES = {"default": DEFAULT_METHOD, "paper": "bayes"}


def method_named(name: str) -> str:
    return choose(_ALIASES.get(name.lower(), name), METHODS, "request method")


class RequestFitter:
    """Holds the features that need no labels, so that each fold only has to fit."""

    def __init__(self, texts: Sequence[str], groups: Indexes, tags: Iterable[str] = ()) -> None:
        self._texts, self._groups, self._tags = texts, groups, plain_tags(tags)
        self._text_sets: dict[str, TextSet] = {}

    def fit(self, method: str, train: Indexes, labels: Indexes) -> RequestModel:
        """Fit on the `train` posts. `labels` has an entry for each of those."""
        if method in PAPER_METHODS:
            features = [self._paper_features[row] for row in train]
            return RequestModel(method, fit_paper_model(method, features, labels, self._tags))
        task = Task(train, labels[:, None].astype(np.float64))
        fitted = fit_text_model(self._text_set(method), task, self._groups, RIDGE)
        return RequestModel(method, fitted)

    def probabilities(self, model: RequestModel, rows: Indexes) -> Floats:
        if not isinstance(model.classifier, TextModel):
            features = [self._paper_features[row] for row in rows]
            return model.classifier.probabilities(model.method, features)
        vectors = self._text_set(model.method).vectors
        texts = [self._texts[row] for row in rows]
        return model.probabilities(texts, None if vectors is None else vectors[rows])

    def _text_set(self, method: str) -> TextSet:
        if method not in self._text_sets:
            encode = None if method == "ngrams" else load_encoder().encode
            vectors = encode(list(map(gist_of, self._texts)), "Encoding posts") if encode else None
            self._text_sets[method] = TextSet(self._texts, vectors, encode, KINDS)
        return self._text_sets[method]

    @cached_property
    def _paper_features(self) -> list[dict[str, float]]:
        return [features_of(text, self._tags) for text in self._texts]
