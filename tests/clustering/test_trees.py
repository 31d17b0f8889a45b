import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_score

from belletrist.clustering.bootstrap import Grouping, measure_stability
from belletrist.clustering.trees import cut_tree, grow_tree, newick, silhouettes


def on_a_line(*places):
    return squareform(pdist(np.array(places, float)[:, None]))


@given(st.integers(0, 1000), st.integers(3, 14), st.sampled_from(["average", "ward", "ward.D"]))
def test_silhouettes_of_every_cut_match_scikit_learn(seed, books, rule):
    distances = squareform(pdist(np.random.default_rng(seed).normal(size=(books, 3))))
    tree = grow_tree(distances, rule)
    expected = [
        silhouette_score(distances, cut_tree(tree, k), metric="precomputed")
        for k in range(2, books)
    ]
    assert silhouettes(distances, tree)[2:books] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("count", range(1, 6))
def test_a_cut_has_the_groups_asked_for_even_when_all_distances_tie(count):
    assert len(set(cut_tree(grow_tree(1 - np.eye(5), "average"), count))) == count


def test_ward_d_applies_wards_update_to_unsquared_distances():
    # (2 * 5 + 2 * 4 - 1) / 3
    assert grow_tree(on_a_line(0, 1, 5), "ward.D")[:, 2] == pytest.approx([1, 17 / 3])


def test_newick_quotes_names_and_carries_lengths_and_support():
    tree = grow_tree(on_a_line(0, 1, 5), "average")
    text = newick(tree, ["a (1)", "O'Neil", "c"], np.array([0.87, np.nan]))
    assert text == "('c':4.5,('a (1)':1,'O''Neil':1)87:3.5);\n"


def test_stability_counts_the_rounds_that_repeat_a_branch():
    def grouping(*places):
        tree = grow_tree(on_a_line(*places), "average")
        return Grouping(tree, cut_tree(tree, 2))

    found = grouping(0, 1, 10, 12)
    stability = measure_stability(found, [grouping(12, 10, 1, 0), grouping(0, 1, 3, 12)])
    assert stability.support.tolist() == [1, 0.5, 1]
    assert stability.confidence == pytest.approx([5 / 6, 5 / 6, 5 / 8, 3 / 4])
