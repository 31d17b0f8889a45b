from itertools import compress

from belletrist.text.names import name_types
from belletrist.text.tokens import tokenise


def names(text):
    tokens = tokenise(text)
    return set(compress(tokens.vocabulary, name_types(tokens)))


def test_a_name_has_a_capital_inside_a_sentence():
    assert names("Rain fell on Orla, and I'm told, O friend, on O'Neil as I left.") == {
        "orla",
        "o'neil",
    }


def test_a_name_may_only_ever_follow_a_title():
    assert "brun" in names("It was Mr. Brun. " * 5)


def test_a_text_in_capitals_has_none():
    assert names("RAIN FELL ON ORLA.") == set()
