import numpy as np
import pytest

from belletrist.text.tokens import tokenise


@pytest.fixture(scope="session")
def vec_file(tmp_path_factory, make_story):
    """Random global vectors for the words of the made-up stories."""
    words = sorted(word for word in tokenise(make_story(0, 9000)).vocabulary if word.isalpha())
    vectors = np.random.default_rng(0).normal(size=(len(words), 20))
    lines = [
        " ".join([word, *map("{:.4f}".format, row)])
        for word, row in zip(words, vectors, strict=True)
    ]
    path = tmp_path_factory.mktemp("vectors") / "small.vec"
    path.write_text("\n".join([f"{len(words)} 20", *lines]) + "\n")
    return path


@pytest.fixture
def stories(tmp_path, make_story):
    folder = tmp_path / "books"
    folder.mkdir()
    for seed in range(4):
        (folder / f"story{seed}.txt").write_text(make_story(seed, 4000))
    return folder
