import io
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from belletrist.features import BookFeatures, Training, extract_features, word_distances
from belletrist.features.association import scores
from belletrist.features.association.alignment import ALIGNMENTS
from belletrist.resources.roget import load_roget
from belletrist.running.cache import cache_folder
from belletrist.running.settings import execution


def test_a_score_is_the_mean_distance_of_a_concepts_words_and_missing_without_any(
    stories, vec_file
):
    book = stories / "story0.txt"
    distances, lexicon = word_distances(book, vectors=vec_file), load_roget().lexicon
    assert list(distances.columns) == ["word", "count", *ALIGNMENTS]
    positions, concepts = lexicon.memberships(lexicon.find(list(distances.word)))
    for alignment in ALIGNMENTS:
        means = pd.Series(distances[alignment].to_numpy()[positions]).groupby(concepts).mean()
        row = extract_features(book, "association", vectors=vec_file, alignment=alignment)
        assert list(row.columns) == ["file", *lexicon.groups]
        values = row.iloc[0, 1:].to_numpy(float)
        assert values == pytest.approx(means.reindex(range(1044)).to_numpy(), nan_ok=True)
        assert 50 < np.isnan(values).sum() < 1000


def test_a_books_numbers_depend_on_neither_workers_nor_company(stories, vec_file):
    paths = sorted(stories.iterdir())

    def run(books, workers):
        with execution(workers=workers, cache=False):
            return BookFeatures("association", vectors=vec_file).fit_transform(books).to_numpy()

    together = run(paths, 1)
    assert np.array_equal(run(paths[::-1], 3)[::-1], together, equal_nan=True)
    assert np.array_equal(run([paths[2].read_text()], 2)[0], together[2], equal_nan=True)


@pytest.mark.parametrize(
    ("option", "value"),
    [("dimensions", 10), ("epochs", 5), ("min_count", 40), ("seed", 1), ("alignment", "cca")],
)
def test_each_option_changes_the_result_in_the_command_and_the_transformer_alike(
    cli, stories, vec_file, option, value
):
    book = stories / "story0.txt"

    def command(*options):
        common = ["--set", "association", "--vectors", vec_file, "--format", "csv"]
        table = pd.read_csv(io.StringIO(cli("features", book, *common, *options).stdout))
        return table.iloc[0, 1:].to_numpy(float)

    usual, changed = command(), command("--" + option.replace("_", "-"), value)
    assert changed != pytest.approx(usual, nan_ok=True)
    transformer = clone(BookFeatures("association", vectors=vec_file, **{option: value}))
    with execution(cache=False):
        row = transformer.fit_transform([book]).iloc[0].to_numpy()
    assert row == pytest.approx(changed, nan_ok=True, abs=1e-5)


def test_a_rerun_trains_nothing_and_the_cache_holds_none_of_the_books_words(
    tmp_path, make_story, vec_file, monkeypatch
):
    book = tmp_path / "secret.txt"
    book.write_text(make_story(7, extra=["the zanzibarquux"]))
    first = extract_features(book, "association", vectors=vec_file)
    monkeypatch.delattr(scores, "train_vectors")
    assert extract_features(book, "association", vectors=vec_file).equals(first)
    stored = b"".join(path.read_bytes() for path in cache_folder().rglob("*") if path.is_file())
    assert first.iloc[0, 1:].to_numpy(float).tobytes() in stored
    assert b"zanzibarquux" not in stored.replace(b"\0", b"")


def test_the_set_carries_its_vectors_to_a_worker_without_the_file(tmp_path, stories, vec_file):
    (copy := tmp_path / "copy.vec").write_bytes(vec_file.read_bytes())
    sent = pickle.dumps(scores.AssociationSet(copy, Training(), "vecmap"))
    copy.unlink()
    assert pickle.loads(sent).general.find(["river", "zanzibar"]).clip(max=0).tolist() == [0, -1]


def test_books_that_cannot_be_aligned_are_named_and_the_rest_done(cli, stories, vec_file):
    (stories / "note.txt").write_text("She left the letter with the captain, and that was the end.")
    (stories / "roma.txt").write_text("Il vecchio guardava il mare senza dire una parola. " * 99)
    result = cli("features", stories, "--set=association", "--vectors", vec_file, "--format=csv")
    assert result.exit_code == 1
    assert len(result.stdout.splitlines()) == 5
    assert "note.txt is too short for word associations" in result.stderr
    assert "roma.txt does not seem to be in English" in result.stderr


def test_a_vocabulary_past_the_limit_is_refused(cli, stories, vec_file, monkeypatch):
    monkeypatch.setattr(scores, "MAX_TRAINED_WORDS", 30)
    result = cli("features", stories, "--set=association", "--vectors", vec_file, "--seed=77")
    assert "the limit is 30; raise the minimum count" in result.stderr


@pytest.mark.parametrize("wrong", ["--alignment=magic", "--epochs=0", "--dimensions=5000"])
def test_wrong_options_are_refused_before_any_vectors_are_loaded(cli, stories, wrong):
    assert cli("features", stories, "--set=association", "--vectors=absent", wrong).exit_code == 2
