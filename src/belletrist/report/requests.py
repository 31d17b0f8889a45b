"""The page of a request evaluation."""

import numpy as np

from belletrist.forum.requests.evaluation import RequestEvaluation
from belletrist.report.figures import new_figure, to_svg
from belletrist.report.moods import score_table
from belletrist.report.palette import MUTED
from belletrist.report.study import Section, study_page


def request_page(evaluation: RequestEvaluation) -> str:
    """One self-contained HTML page."""
    scores = Section(
        "Scores",
        "Brackets hold 95% intervals. The majority and length baselines read no words.",
        table=score_table(evaluation.rows),
    )
    curves = Section(
        "Precision and recall",
        "What each method gives as its threshold falls. The dashed line is the share of requests.",
        _curves(evaluation),
    )
    lead = "Every post is judged by a model that was trained without it."
    return study_page("Requests for books", lead, [scores, curves])


def _curves(evaluation: RequestEvaluation) -> str:
    with new_figure() as figure:
        axes = figure.subplots()
        for method, result in evaluation.predictions.items():
            if method == "majority":
                axes.axhline(result.labels.mean(), color=MUTED, linestyle="--", linewidth=0.8)
                continue
            order = np.argsort(-result.scores[0, :, 1], kind="stable")
            # Posts with equal scores pass the threshold together.
            cuts = np.flatnonzero(np.diff(result.scores[0, order, 1], append=-1))
            found = result.labels[order].cumsum()[cuts]
            axes.step(
                np.r_[0, found / found[-1]],
                np.r_[found[0], found] / np.r_[cuts[0] + 1, cuts + 1],
                label=method,
            )
        axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02))
        figure.legend(loc="outside right upper")
        return to_svg(figure)
