"""A request model: what it predicts, and its folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from belletrist.files import PathLike
from belletrist.forum.requests.paper import PAPER_METHODS, PaperModel, features_of
from belletrist.learning.metrics import Floats
from belletrist.learning.records import from_arrays, to_arrays
from belletrist.learning.short_texts.model import TextModel, Vectors
from belletrist.learning.store import load_model, save_model

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("shipped")


@dataclass(frozen=True)
class RequestModel:
    """`details` holds the settings, the training data's fingerprint and the measured scores."""

    method: str
    classifier: TextModel | PaperModel
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def needs_vectors(self) -> bool:
        return isinstance(self.classifier, TextModel) and self.classifier.needs_vectors

    def is_foreign(self, text: str) -> bool:
        return isinstance(self.classifier, TextModel) and self.classifier.is_foreign(text)

    def probabilities(self, texts: Sequence[str], vectors: Vectors | None) -> Floats:
        """Each text's chance of being a request."""
        if isinstance(self.classifier, TextModel):
            return self.classifier.probabilities(texts, vectors)[:, 0]
        tags = frozenset(self.classifier.tags)
        return self.classifier.probabilities(self.method, [features_of(t, tags) for t in texts])

    def save(self, folder: PathLike) -> None:
        """Write the model's folder, atomically."""
        if isinstance(self.classifier, TextModel):
            arrays = self.classifier.to_arrays()
        else:
            arrays = to_arrays(self.classifier, "paper")
        metadata = {"method": self.method, "details": self.details}
        save_model(folder, "requests", FORMAT_VERSION, metadata, arrays)


def load_request_model(model: PathLike | RequestModel | None = None) -> RequestModel:
    """Open a model's folder, or the shipped English model."""
    if isinstance(model, RequestModel):
        return model
    return _shipped() if model is None else _open(model)


@cache
def _shipped() -> RequestModel:
    return _open(SHIPPED)


def _open(folder: PathLike) -> RequestModel:
    stored = load_model(folder, "requests", FORMAT_VERSION)
    method = stored.metadata["method"]
    classifier = (
        from_arrays(PaperModel, stored.arrays, "paper")
        if method in PAPER_METHODS
        else TextModel.from_arrays(stored.arrays)
    )
    return RequestModel(method, classifier, stored.metadata["details"])
