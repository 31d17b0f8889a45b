"""Ridge regression on the Gram matrix, where leaving a whole group out has a closed form."""

import numpy as np

from belletrist.learning.metrics import Floats, Integers


def fit_leaving_groups_out(
    gram: Floats, targets: Floats, groups: Integers
) -> tuple[Floats, Floats]:
    """The dual coefficients, and each item's prediction by the model fitted without its group.

    The penalty is 1: scale `gram` to change it.
    """
    inverse = np.linalg.inv(gram + np.eye(len(gram)))
    dual = inverse @ targets
    errors = dual / np.diag(inverse)
    names, sizes = np.unique(groups, return_counts=True)
    for name in names[sizes > 1]:
        members = np.flatnonzero(groups == name)
        errors[members] = np.linalg.solve(inverse[np.ix_(members, members)], dual[members])
    return dual, targets - errors


def fit_weighted(gram: Floats, targets: Floats, weights: Floats) -> Floats:
    """The dual coefficients when item `i` counts `weights[i]` times."""
    used = np.flatnonzero(weights)
    dual = np.zeros(len(gram))
    system = gram[np.ix_(used, used)] + np.diag(1 / weights[used])
    dual[used] = np.linalg.solve(system, targets[used])
    return dual
