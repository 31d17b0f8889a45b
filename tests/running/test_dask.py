"""Commands on a real scheduler with two worker processes give the local results."""

import numpy as np
import pytest

from belletrist.features import extract_features
from belletrist.running import execution
from benchmarks.dask_cluster import running_cluster

STORY = "examples/the-tide-table.md"


@pytest.fixture(scope="module")
def cluster():
    with running_cluster() as running:
        yield running


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    from belletrist.advice import build_catalogue

    folder = tmp_path_factory.mktemp("shelf")
    build_catalogue(["examples/catalogue.csv"], folder)
    return folder


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    words = extract_features("examples/corpus", "terms", terms=200).columns[1:]
    rows = np.random.default_rng(0).normal(size=(len(words), 8))
    lines = [" ".join([word, *map(str, row)]) for word, row in zip(words, rows, strict=True)]
    path = tmp_path_factory.mktemp("vectors") / "small.vec"
    path.write_text("\n".join([f"{len(words)} 8", *lines, ""]), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "command",
    [
        "features examples/corpus --set style",
        "features examples/corpus --set association --epochs 2 --dimensions 8 --vectors {vectors}",
        "success predict {rated}",
        "success evaluate {rated} --repeats 1 --method roget --protocol paper",
        "cluster examples/corpus",
        "attribute examples/unsigned.txt --known examples/corpus",
        "mood predict examples/blurbs.csv",
        "requests predict examples/posts.jsonl",
        "link examples/posts.jsonl --catalogue {shelf}",
        "suggest --posts examples/posts.jsonl --catalogue {shelf}",
    ],
)
def test_the_numbers_equal_the_local_runs(command, cli, cluster, shelf, vectors, rated_books):
    places = {"shelf": shelf, "rated": rated_books, "vectors": vectors}
    arguments = [*command.format(**places).split(), "--format", "csv"]
    with execution(cache=False):
        local, remote = cli(*arguments), cli(*arguments, "--scheduler", cluster.address)
    assert (remote.exit_code, remote.stdout) == (local.exit_code, local.stdout)
    assert len(local.stdout.splitlines()) > 1


def test_a_broken_book_is_named_from_a_worker(cli, cluster, tmp_path):
    (tmp_path / "empty.txt").touch()
    outcome = cli("features", STORY, tmp_path, "--set", "pos", "--scheduler", cluster.address)
    assert (outcome.exit_code, len(outcome.stdout.splitlines())) == (1, 2)
    assert "empty.txt is empty" in outcome.stderr


def test_killing_a_worker_loses_nothing(cluster, tmp_path, make_story):
    for seed in range(80):
        (tmp_path / f"{seed}.txt").write_text(make_story(seed, 600))

    def kill_early(label, done, total):
        if done == 3:
            cluster.workers[0].kill()

    with execution(scheduler=cluster.address, progress=kill_early, cache=False):
        remote = extract_features(tmp_path, "style")
    assert cluster.workers[0].wait(10) < 0
    assert remote.equals(extract_features(tmp_path, "style"))
