import json

import numpy as np
import pytest

from belletrist.features import BookFeatures

DICTIONARY = """%
1\tposemo (Positive Emotions)
\t02\tsocial
3\thedge
%
happ*\t1
happen*\t3
friend\t1\t2
kind\t1
kind of\t3
don’t\t3
"""
TEXT = "A kind friend is kind of happy, but it happens that I don't know. Happiness!"
EXPECTED = {"posemo": 4, "social": 1, "hedge": 3}


@pytest.fixture
def liwc(cli, tmp_path):
    def run(dictionary, encoding="utf-8"):
        (tmp_path / "book.txt").write_text(TEXT)
        (tmp_path / "own.dic").write_bytes(dictionary.encode(encoding))
        options = ["--set=liwc", "--dictionary", tmp_path / "own.dic", "--format=json"]
        return cli("features", tmp_path / "book.txt", *options)

    return run


def assert_counts(result, counts):
    [row] = json.loads(result.stdout)
    del row["file"]
    length = np.linalg.norm(list(counts.values()))
    assert row == pytest.approx({name: count / length for name, count in counts.items()}, abs=1e-5)


@pytest.mark.parametrize(
    ("dictionary", "encoding"),
    [
        (DICTIONARY, "utf-8"),
        (DICTIONARY.replace("\n", "\t\t\r\n"), "utf-8-sig"),
        (DICTIONARY.replace("\n", "\r"), "utf-16"),
        (DICTIONARY.replace("\t", "  "), "cp1252"),
    ],
    ids=["clean", "from a spreadsheet", "old Mac", "spaces"],
)
def test_liwc_counts_words_wildcards_and_phrases(liwc, dictionary, encoding):
    assert_counts(liwc(dictionary, encoding), EXPECTED)


def test_an_edited_dictionary_is_not_answered_from_the_cache(liwc):
    liwc(DICTIONARY)
    assert_counts(liwc(DICTIONARY + "know\t2\n"), EXPECTED | {"social": 2})


def test_rules_with_a_context_keep_their_plain_part_and_are_reported(liwc):
    result = liwc(DICTIONARY + "know\t(02 3)1/2\n(i) like*\t1\n")
    assert_counts(result, EXPECTED | {"social": 2})
    assert "context are not applied (2)" in result.stderr


@pytest.mark.parametrize(
    ("dictionary", "message"),
    [
        ("happy\t1\n", "between two lines of %"),
        ("%\nposemo\n%\nhappy\t1\n", "Line 2 of"),
        ("%\n1\ta\n1\tb\n%\nhappy\t1\n", "repeats category number 1"),
        (DICTIONARY + "sad\t9\n", "names category 9"),
        (DICTIONARY + "sad\n", "has no category"),
        ("%\n1\ta\n%\n", "lists no words"),
    ],
)
def test_a_faulty_dictionary_gets_its_cause(liwc, dictionary, message):
    result = liwc(dictionary)
    assert result.exit_code == 1
    assert message in result.stderr


def test_liwc_asks_for_a_dictionary(cli, tmp_path):
    (tmp_path / "book.txt").write_text(TEXT)
    result = cli("features", tmp_path / "book.txt", "--set=liwc")
    assert result.exit_code == 2
    assert "--dictionary" in result.stderr


def test_nrc_counts_a_word_for_each_of_its_emotions_and_states_its_terms():
    with pytest.warns(UserWarning, match="non-commercial"):
        row = BookFeatures("nrc").fit_transform(["Abandon the abacus, the abacus."]).iloc[0]
    counts = {"fear": 1, "negative": 1, "sadness": 1, "trust": 2}
    assert len(row) == 10
    assert (row[row > 0] * 7**0.5).to_dict() == pytest.approx(counts)
