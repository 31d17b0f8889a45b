"""A method's scores as probabilities and decisions, fitted on held-out scores alone."""

from dataclasses import dataclass

import numpy as np

from belletrist.learning.calibration import expected_f1_threshold, fit_platt, sigmoid
from belletrist.learning.metrics import Floats, Integers

_FLATTEST = 0.05


@dataclass(frozen=True)
class Calibration:
    """Log-odds are `slope * score + intercept`; a success is forecast from `threshold` up."""

    slope: float
    intercept: float
    threshold: float

    @classmethod
    def fit(cls, held_out: Floats, labels: Integers) -> "Calibration":
        centre, spread = held_out.mean(), held_out.std() or 1.0
        standard = (held_out - centre) / spread
        slope, intercept = fit_platt(standard, labels)
        if slope < _FLATTEST:  # No signal: stay near the base rate, and never reverse the order.
            slope, intercept = _FLATTEST, fit_platt(np.zeros(len(labels)), labels)[1]
        threshold = expected_f1_threshold(sigmoid(slope * standard + intercept))
        return cls(slope / spread, intercept - slope * centre / spread, threshold)

    def log_odds(self, scores: Floats) -> Floats:
        return self.slope * scores + self.intercept

    def probability(self, scores: Floats) -> Floats:
        return sigmoid(self.log_odds(scores))
