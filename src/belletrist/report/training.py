"""One sentence on a newly trained classifier."""

from collections.abc import Mapping, Sequence
from typing import Any

from belletrist.files import PathLike


def describe_training(scores: Sequence[Mapping[str, Any]], folder: PathLike) -> str:
    """`scores` are the evaluation rows of the method and of the majority class, or none."""
    if not scores:
        return f"Wrote {folder}. It could not be measured, as all items share an author or a text."
    ours, majority = scores
    return (
        f"Wrote {folder}. On {ours['n']:,} held-out items its method's accuracy is "
        f"{ours['accuracy']:.3f} (95% interval {ours['accuracy_low']:.3f} to "
        f"{ours['accuracy_high']:.3f}; the commonest class gives {majority['accuracy']:.3f}), "
        f"and its macro F1 is {ours['macro_f1']:.3f}."
    )
