import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orthogonal_procrustes

from belletrist.errors import UsageError
from belletrist.features.association.alignment import (
    ALIGNMENTS,
    align,
    aligned_distances,
    normalise,
)

every_alignment = pytest.mark.parametrize("method", ALIGNMENTS)


def cloud(words, dimensions, seed=0):
    spreads = np.linspace(0.5, 2, dimensions)
    return np.random.default_rng(seed).normal(size=(words, dimensions)) * spreads


def rotation(dimensions):
    return np.linalg.qr(cloud(dimensions, dimensions, 9))[0]


@every_alignment
def test_a_known_rotation_and_scale_are_undone(method):
    general = cloud(400, 30)
    assert aligned_distances(7 * general @ rotation(30), general, method).max() < 1e-6


@every_alignment
def test_the_words_that_were_moved_are_the_furthest(method):
    general = cloud(400, 30)
    book = general.copy()
    book[:5] = cloud(5, 30, seed=1)
    distances = aligned_distances(book @ rotation(30), general, method)
    assert distances[:5].min() > 3 * distances[5:].max()


@pytest.mark.parametrize("method", ["least-squares", "cca"])
def test_the_linear_methods_also_undo_a_stretch(method):
    general = cloud(2000, 60)
    book = general * np.linspace(3, 0.5, 60) @ rotation(60)
    rigid = aligned_distances(book, general, "procrustes").mean()
    assert aligned_distances(book, general, method).mean() < rigid / 4


@every_alignment
@pytest.mark.parametrize("words", [12, 120, 299, 301])
def test_few_shared_words_still_tell_related_spaces_from_unrelated(method, words):
    def space(seed):
        return cloud(words, 4, seed) @ cloud(4, 300, seed + 1) + 0.2 * cloud(words, 300, seed + 2)

    general = space(0)
    related = aligned_distances(general @ rotation(300), general, method)
    unrelated = aligned_distances(space(10), general, method)
    assert unrelated.mean() > max(0.1, 2 * related.mean())


def test_vecmap_follows_its_published_steps():
    book, general = cloud(300, 20), cloud(300, 20) + cloud(300, 20, seed=1)

    def whitening(vectors):
        _, spreads, axes = np.linalg.svd(vectors, full_matrices=False)
        return axes.T @ np.diag(1 / spreads) @ axes

    x, z = normalise(book), normalise(general)
    white_x, white_z = whitening(x), whitening(z)
    u, s, vt = np.linalg.svd((x @ white_x).T @ (z @ white_z))
    x = (x @ white_x @ u * s**0.5) @ (u.T @ np.linalg.inv(white_x) @ u)
    z = (z @ white_z @ vt.T * s**0.5) @ (vt @ np.linalg.inv(white_z) @ vt.T)
    assert aligned_distances(book, general) == pytest.approx(np.linalg.norm(x - z, axis=1))


def test_procrustes_and_least_squares_agree_with_the_libraries():
    book, general = cloud(200, 10), cloud(200, 10) + cloud(200, 10, seed=1)
    x, z = normalise(book), normalise(general)
    turn, trace = orthogonal_procrustes(x, z)
    assert align(book, general, "procrustes")[0] == pytest.approx(x @ turn)
    assert align(book, general, "scaled-procrustes")[0] == pytest.approx(x @ turn * trace / 200)
    assert align(book, general, "least-squares")[0] == pytest.approx(x @ np.linalg.lstsq(x, z)[0])


@given(
    st.sampled_from(list(ALIGNMENTS)),
    st.integers(2, 60),
    st.integers(2, 25),
    st.integers(2, 25),
    st.booleans(),
)
def test_any_shapes_give_finite_distances(method, words, ours, theirs, all_alike):
    general = np.ones((words, theirs)) if all_alike else cloud(words, theirs, seed=1)
    distances = aligned_distances(cloud(words, ours), general, method)
    assert distances.shape == (words,)
    assert np.isfinite(distances).all()


def test_an_unknown_alignment_lists_the_known_ones():
    with pytest.raises(UsageError, match="vecmap, procrustes"):
        align(cloud(9, 3), cloud(9, 3), "magic")
