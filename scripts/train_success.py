"""Rebuild the shipped success model: python -m scripts.train_success DATA/goodreads-success"""

import sys

from belletrist.running import execution
from belletrist.success import train
from belletrist.success.model import SHIPPED_MODEL

if __name__ == "__main__":
    with execution(progress=True):
        model = train(sys.argv[1], SHIPPED_MODEL, source="old public-domain books", by_genre=True)
    print(model.accuracy_sentence())
    print(f"Calibration error {model.card['calibration_error']}; chosen {model.card['chosen']}")
    for row in model.card["scores"]:
        figures = (f"{row[name]:.3f}" for name in ("accuracy", "weighted_f1", "roc_auc"))
        print(row["method"], row["group"], row["n"], *figures, sep=" | ")
