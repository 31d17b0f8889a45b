"""A mood model: what it predicts, and its folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from belletrist.files import PathLike
from belletrist.learning.metrics import Floats
from belletrist.learning.records import from_arrays, to_arrays
from belletrist.learning.short_texts.model import TextModel, Vectors
from belletrist.learning.store import load_model, save_model
from belletrist.mood.blurbs import Blurb
from belletrist.mood.emotions import EmotionCounter
from belletrist.mood.paper import TREE_METHODS, PaperModel
from belletrist.resources.affect_words import STOP_WORDS

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("shipped")
WORDS_SHOWN = 5

_GRAMMAR = frozenset().union(*STOP_WORDS.values())


@dataclass(frozen=True)
class MoodModel:
    """`details` holds the settings, the training data's fingerprint and the measured scores."""

    method: str
    moods: list[str]
    classifier: TextModel | PaperModel
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def needs_vectors(self) -> bool:
        return isinstance(self.classifier, TextModel) and self.classifier.needs_vectors

    def fault_of(self, blurb: Blurb) -> str:
        """Why the model cannot read this blurb; empty if it can."""
        text_model = self.classifier if isinstance(self.classifier, TextModel) else None
        if not blurb.fault and text_model and text_model.is_foreign(blurb.text):
            return "it is not in the model's language; `belletrist mood train` makes another."
        return blurb.fault

    def probabilities(self, blurbs: Sequence[Blurb], vectors: Vectors | None) -> Floats:
        """Each blurb's chance of each mood. `vectors` are those of the blurbs' texts."""
        if isinstance(self.classifier, TextModel):
            return self.classifier.probabilities([blurb.titled for blurb in blurbs], vectors)
        emotions = np.array([self._counter.count(blurb.text) for blurb in blurbs])
        return self.classifier.probabilities(emotions, [blurb.author for blurb in blurbs])

    def words_behind(self, blurb: Blurb, moods: Sequence[int]) -> list[list[str]]:
        """For each of the given moods, the words that speak most for it."""
        if isinstance(self.classifier, TextModel):
            return list(map(_strongest, self.classifier.word_evidence(blurb.titled, moods)))
        senses = self.classifier.lexicon.senses
        found = self._counter.emotional_words(blurb.text)
        return [_strongest({word: float(senses[row].sum()) for word, row in found})] * len(moods)

    def save(self, folder: PathLike) -> None:
        """Write the model's folder, atomically."""
        if isinstance(self.classifier, TextModel):
            arrays = self.classifier.to_arrays()
        else:
            arrays = to_arrays(self.classifier, "paper")
        metadata = {"method": self.method, "moods": self.moods, "details": self.details}
        save_model(folder, "mood", FORMAT_VERSION, metadata, arrays)

    @cached_property
    def _counter(self) -> EmotionCounter:
        assert isinstance(self.classifier, PaperModel)
        return EmotionCounter(self.classifier.lexicon)


def _strongest(evidence: dict[str, float]) -> list[str]:
    words = [w for w, weight in evidence.items() if weight > 0 and w[0].isalpha() and len(w) > 1]
    words = sorted(set(words) - _GRAMMAR, key=lambda word: (-evidence[word], word))
    return words[:WORDS_SHOWN]


def load_mood_model(model: PathLike | MoodModel | None = None) -> MoodModel:
    """Open a model's folder, or the shipped English model."""
    if isinstance(model, MoodModel):
        return model
    return _shipped() if model is None else _open(model)


@cache
def _shipped() -> MoodModel:
    return _open(SHIPPED)


def _open(folder: PathLike) -> MoodModel:
    stored = load_model(folder, "mood", FORMAT_VERSION)
    method = stored.metadata["method"]
    classifier = (
        from_arrays(PaperModel, stored.arrays, "paper")
        if method in TREE_METHODS
        else TextModel.from_arrays(stored.arrays)
    )
    return MoodModel(method, stored.metadata["moods"], classifier, stored.metadata["details"])
