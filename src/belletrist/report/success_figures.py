"""The figures of a success study, each as SVG."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, precision_recall_curve

from belletrist.learning.evaluation import OutOfFold
from belletrist.report.figures import new_figure, to_svg
from belletrist.report.palette import AGAINST, FOR, MUTED, RULE


def score_bars(rows: pd.DataFrame) -> str:
    places = np.arange(len(rows))[::-1]
    with new_figure(8, 0.9 + 0.26 * len(rows)) as figure:
        panels = figure.subplots(1, 2, sharey=True)
        panels[0].set_yticks(places, rows["method"] + " (" + rows["group"] + ")")
        for axes, metric, name in zip(
            panels, ("weighted_f1", "roc_auc"), ("weighted F1", "AUC"), strict=True
        ):
            axes.hlines(places, rows[f"{metric}_low"], rows[f"{metric}_high"], color=FOR)
            axes.plot(rows[metric], places, "o", color=FOR, label="real labels")
            if f"shuffled_{metric}" in rows:
                axes.plot(rows[f"shuffled_{metric}"], places, "x", color=AGAINST, label="shuffled")
            axes.set_xlabel(name)
            axes.grid(axis="x", color=RULE)
        if "shuffled_roc_auc" in rows:
            figure.legend(
                *panels[0].get_legend_handles_labels(), loc="outside upper right", ncols=2
            )
        return to_svg(figure)


def size_curves(curves: Mapping[str, Mapping[int, float]]) -> str:
    with new_figure(8, 3.6) as figure:
        axes = figure.subplots()
        for genre, curve in curves.items():
            (line,) = axes.plot(list(curve), list(curve.values()), label=genre)
            best = max(curve, key=curve.__getitem__)
            axes.plot(best, curve[best], "X", color=line.get_color())
        axes.set(xlabel="features kept", ylabel="weighted F1")
        figure.legend(loc="outside right center")
        return to_svg(figure)


def precision_recall(answers: Mapping[str, OutOfFold]) -> str:
    """A panel for each genre, from the first repeat's folds."""
    columns = min(4, len(answers))
    rows = -(-len(answers) // columns)
    with new_figure(8, 2.1 * rows if columns > 1 else 3.6) as figure:
        for n, (genre, found) in enumerate(answers.items(), 1):
            axes, scores = figure.add_subplot(rows, columns, n), found.scores[0, :, 1]
            precision, recall, _ = precision_recall_curve(found.labels, scores)
            axes.step(recall, precision, where="post", color=FOR)
            axes.axhline(found.labels.mean(), color=MUTED, linestyle=":")
            area = average_precision_score(found.labels, scores)
            axes.set_title(f"{genre}: {area:.2f}", fontsize=9)
            axes.set(xlim=(0, 1), ylim=(0, 1.02))
        figure.supxlabel("recall", fontsize=9)
        figure.supylabel("precision", fontsize=9)
        return to_svg(figure)


def distributions(samples: Mapping[Any, Any], quantity: str) -> str:
    places = range(len(samples), 0, -1)
    with new_figure(8, 0.8 + 0.45 * len(samples)) as figure:
        axes = figure.subplots()
        values = [np.asarray(sample) for sample in samples.values()]
        axes.violinplot(values, places, orientation="horizontal", widths=0.85, showmedians=True)
        axes.set_yticks(places, list(samples))
        axes.set_xlabel(quantity)
        return to_svg(figure)


def theme_pair(themes: pd.DataFrame) -> str:
    places = np.arange(len(themes))[::-1]
    with new_figure(8, 5.6) as figure:
        axes = figure.subplots()
        axes.hlines(places, themes.min(axis=1), themes.max(axis=1), color=RULE)
        for (name, scores), colour, marker in zip(
            themes.items(), (FOR, AGAINST), "os", strict=True
        ):
            axes.plot(scores, places, marker, color=colour, label=name)
        axes.set_yticks(places, themes.index)
        axes.set_xlabel("mean score")
        figure.legend(loc="outside upper center")
        return to_svg(figure)
