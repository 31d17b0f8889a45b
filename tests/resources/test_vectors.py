import numpy as np
import pytest
from gensim.models import FastText
from gensim.models.fasttext import ft_ngram_hashes, save_facebook_model
from hypothesis import given
from hypothesis import strategies as st

from belletrist.errors import InputError, MissingResource, Notice
from belletrist.resources import vectors, vectors_fasttext
from belletrist.resources.subwords import ngram_buckets
from belletrist.resources.vectors import load_global_vectors


@pytest.fixture(scope="module")
def model():
    sentences = ["the café by the river serves naïve sailors".split()] * 20
    return FastText(sentences, vector_size=12, min_count=1, bucket=500, sample=0, workers=1)


@pytest.fixture
def write(tmp_path):
    def written(content):
        path = tmp_path / "words.vec"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written


@given(st.text(st.characters(codec="utf-8"), max_size=12), st.integers(1, 4), st.integers(1, 7))
def test_ngrams_fall_in_fasttexts_buckets(word, shortest, longest):
    offsets, buckets = ngram_buckets(["first", word], shortest, longest, 99_991)
    assert list(buckets[offsets[1] :]) == ft_ngram_hashes(word, shortest, longest, 99_991)


@pytest.mark.parametrize("ending", ["vec", "bin"])
def test_both_formats_give_the_models_vectors(model, tmp_path, ending):
    path = str(tmp_path / f"model.{ending}")
    save_facebook_model(model, path) if ending == "bin" else model.wv.save_word2vec_format(path)
    loaded = load_global_vectors(path)
    assert loaded.words == model.wv.index_to_key
    assert loaded.vectors == pytest.approx(model.wv.get_normed_vectors(), abs=1e-3)


def test_a_cut_model_is_named_wherever_it_was_cut(model, tmp_path, write):
    save_facebook_model(model, str(tmp_path / "whole.bin"))
    whole = (tmp_path / "whole.bin").read_bytes()
    for length in (4, 60, 100, 200, 2000):
        with pytest.raises(InputError, match="damaged or incomplete"):
            load_global_vectors(write(whole[:length]))


def test_lower_case_forms_win_and_marks_are_left_out(write):
    lines = ["\ufeff6 2", "Rose 1 0 ", "rose 0 2 ", "ROSE 1 1", "Paris 3 0", ", 1 1", "nil 0 0", ""]
    loaded = load_global_vectors(write("\r\n".join(lines)))
    assert loaded.words == ["rose", "paris"]
    assert loaded.vectors.tolist() == [[0, 1], [1, 0]]


def test_beyond_the_commonest_words_only_rogets_are_kept(write, monkeypatch):
    monkeypatch.setattr(vectors_fasttext, "COMMONEST_WORDS", 1)
    assert load_global_vectors(write("3 2\nzzz 1 0\nyyy 0 1\njoy 1 1\n")).words == ["zzz", "joy"]


def test_an_edited_file_is_read_again(write):
    before = load_global_vectors(write("1 2\njoy 1 0\n"))
    after = load_global_vectors(write("1 2\njoy 0 1.0\n"))
    assert after.vectors.tolist() == [[0, 1]]
    assert after.digest != before.digest


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is not a fastText"),
        (b"\x1f\x8b\x08\x00", "unpack it first"),
        ("3 2\njoy 1 0\n", "1 of the 3 words"),
        ("2 2\njoy 1 0\nwoe 1\n", "Line 3 of"),
        ("1 2\njoy 0,5 1\n", "Line 2 of"),
        ("1 2\njoy nan 1\n", "not all numbers"),
        ("1 99999\n", "99,999 dimensions"),
        ("0 2\n", "holds no word vectors"),
    ],
)
def test_a_faulty_file_gets_its_cause(write, content, message):
    with pytest.raises(InputError, match=message):
        load_global_vectors(write(content))


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BELLETRIST_CACHE", str(tmp_path))
    vectors._load.cache_clear()
    yield
    vectors._load.cache_clear()


def test_without_the_encoder_the_error_says_what_to_fetch(empty_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("BELLETRIST_ENCODER", str(tmp_path))
    with pytest.raises(MissingResource, match=r"huggingface.co.*BELLETRIST_ENCODER.*--vectors"):
        load_global_vectors()


def test_the_default_table_is_built_once_and_then_needs_no_encoder(empty_cache, monkeypatch):
    class Encoder:
        def whole_words(self):
            return ["the", "zanzibar", *vectors.load_roget().lexicon.entries[:400]]

        def encode(self, words, label):
            return np.random.default_rng(0).random((len(words), 384), np.float32)

    monkeypatch.setattr(vectors, "load_encoder", Encoder)
    with pytest.warns(Notice, match="once"):
        built = load_global_vectors()
    assert built.vectors.shape == (len(set(built.words)), 300)
    assert (built.find(["the", "zanzibar", "bewildered"]) >= 0).all()
    vectors._load.cache_clear()
    monkeypatch.delattr(vectors, "load_encoder")
    assert np.array_equal(load_global_vectors().vectors, built.vectors)
