"""The page of a mood evaluation: scores, confusion matrices and the learned trees."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap

from belletrist.learning.tree_classifier import TreeClassifier
from belletrist.mood.evaluation import BASELINES, MoodEvaluation
from belletrist.mood.paper import PaperModel
from belletrist.report.figures import new_figure, to_svg
from belletrist.report.palette import FOR, INK, MUTED, RULE, SERIES
from belletrist.report.study import Section, study_page

TREE_LEVELS = 4

_LEADS = {
    "nested": "No author is on both sides of a fold. Beside that stand the paper's random folds, "
    "in which a model can score by knowing the author.",
    "paper": "These are the paper's ten random folds, in which a model can score by knowing the "
    "author. Beside them stands the same procedure on shuffled labels.",
}


def mood_page(evaluation: MoodEvaluation) -> str:
    """One self-contained HTML page."""
    sections = [
        Section(
            "Scores",
            "Brackets hold 95% intervals. The majority and author baselines read no text.",
            table=score_table(evaluation.rows),
        )
    ]
    for method, counts in evaluation.confusion.items():
        if method not in BASELINES:
            text = "Each book is counted once. Colour is the share of its true mood's books."
            sections.append(Section(f"Confusion matrix: {method}", text, confusion_figure(counts)))
    for method, model in evaluation.trees.items():
        paper = model.classifier
        assert isinstance(paper, PaperModel)
        names = paper.feature_names(model.moods)
        learned = {"from emotions alone": paper.by_emotions}
        if paper.author_shares.authors:
            learned["for known authors"] = paper.by_author
        for use, trees in learned.items():
            sections.append(
                _tree_section(f"What {method} learned, {use}", trees, names, model.moods)
            )
    return study_page("Moods from blurbs", _LEADS[evaluation.protocol], sections)


def score_table(rows: pd.DataFrame) -> dict[str, list[Any]]:
    """Evaluation rows, narrow enough for a page."""
    table: dict[str, list[Any]] = {"method": rows["method"].tolist()}
    if rows["group"].nunique() > 1:
        table["group"] = rows["group"].tolist()
    for metric, heading in (("accuracy", "accuracy"), ("macro_f1", "macro F1")):
        cells = zip(rows[metric], rows[f"{metric}_low"], rows[f"{metric}_high"], strict=True)
        table[heading] = [f"{value:.3f} [{low:.2f}, {high:.2f}]" for value, low, high in cells]
    table["ROC AUC"] = rows["roc_auc"].tolist()
    for column in ("random_folds_accuracy", "shuffled_accuracy", "precision", "recall"):
        if column in rows:
            table[column.replace("_", " ")] = rows[column].tolist()
    return table


def confusion_figure(counts: pd.DataFrame) -> str:
    shares = counts.to_numpy() / counts.to_numpy().sum(axis=1, keepdims=True).clip(1)
    side = 1.6 + 0.45 * len(counts)
    with new_figure(max(8, side), side) as figure:
        axes = figure.subplots()
        colours = LinearSegmentedColormap.from_list("share", ["white", FOR])
        axes.pcolormesh(shares, cmap=colours, vmin=0, vmax=1, edgecolor=RULE, linewidth=0.5)
        for (row, column), count in np.ndenumerate(counts.to_numpy()):
            ink = "white" if shares[row, column] > 0.6 else INK
            axes.text(column + 0.5, row + 0.5, str(count), ha="center", va="center", color=ink)
        ticks = np.arange(len(counts)) + 0.5
        axes.set_xticks(ticks, counts.columns, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(ticks, counts.index)
        axes.set(xlabel="Predicted", ylabel="True", aspect="equal", ylim=(len(counts), 0))
        return to_svg(figure)


def _tree_section(title: str, trees: TreeClassifier, names: list[str], moods: list[str]) -> Section:
    if trees.boosted:
        forest = trees.forest
        rounds = [root for root in forest.roots if forest.children[root, 0] != root]
        below, above = forest.value[forest.children[rounds]].transpose(1, 0, 2)
        table = {
            "test": [f"{names[forest.feature[r]]} > {forest.threshold[r]:.2g}" for r in rounds],
            "speaks for": [moods[mood] for mood in (above - below).argmax(axis=1)],
            "by log-odds": (above - below).max(axis=1).tolist(),
        }
        return Section(title, "One stump a round; their votes are added up.", table=table)
    which = "The first tree of the forest" if len(trees.forest.roots) > 1 else "The tree"
    text = (
        f"{which}, fitted on all the books, down to {TREE_LEVELS} tests. Each end gives its "
        "commonest mood, that mood's share and the number of books; “…” marks further tests."
    )
    return Section(title, text, tree_figure(trees, names, moods))


def tree_figure(trees: TreeClassifier, names: list[str], moods: list[str]) -> str:
    """The top of the first tree, from left to right."""
    forest, sizes = trees.forest, trees.sizes
    ends: list[int] = []
    with new_figure(9, 4) as figure:
        axes = figure.subplots()

        def draw(node: int, level: int) -> float:
            is_leaf = forest.children[node, 0] == node
            box = {"boxstyle": "round", "facecolor": "white", "edgecolor": MUTED}
            if is_leaf or level == TREE_LEVELS:
                ends.append(node)
                height, best = float(len(ends)), int(forest.value[node].argmax())
                label = f"{moods[best]} {forest.value[node, best]:.0%} of {sizes[node]}"
                label += "" if is_leaf else " …"
                box |= {"edgecolor": SERIES[best % len(SERIES)]}
            else:
                no, yes = (draw(child, level + 1) for child in forest.children[node])
                height = (no + yes) / 2
                for end, answer in ((no, "no"), (yes, "yes")):
                    across = [level + 0.35, level + 0.35, level + 1]
                    axes.plot(across, [height, end, end], color=MUTED, linewidth=0.7)
                    axes.text(level + 0.97, end, answer, ha="right", va="bottom", color=MUTED)
                name = names[forest.feature[node]].replace(" of ", " of\n")
                label = f"{name} > {forest.threshold[node]:.2g}"
            axes.text(level, height, label, va="center", fontsize=8, bbox=box)
            return height

        draw(int(forest.roots[0]), 0)
        axes.set(xlim=(-0.1, TREE_LEVELS + 0.9), ylim=(len(ends) + 0.6, 0.4))
        axes.set_axis_off()
        figure.set_figheight(0.6 + 0.42 * len(ends))
        return to_svg(figure)
