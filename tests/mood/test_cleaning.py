import pytest
from hypothesis import given
from hypothesis import strategies as st

from belletrist.mood import clean_blurb

STORY = "A fox can't find her way home. She asks the moon."


@pytest.mark.parametrize(
    "blurb",
    [
        "<p>A <b>f</b>ox can&#39;t find her way home.</p><p>She asks the moon.</p>",
        "&lt;p&gt;A fox can’t find her way home.&lt;br/&gt;She asks the moon.",
        "<style>p {color: red}</style>A fox can't find her way home.She asks\nthe moon.",
        f"“Simply the funniest book of the year.” —The Daily Bugle {STORY}",
        f"{STORY} 'Terrifying!' - J. K. Marlowe",
        f'{STORY} "A triumph" (Evening Post)',
        f"{STORY} Over two million copies sold! Order your copy today.",
        f"{STORY} From the Trade Paperback edition.",
        f"Alternate cover for this ISBN can be found here {STORY}",
        f"Now a major motion picture. {STORY} https://example.com/buy",
    ],
)
def test_markup_quotes_and_sales_talk_go(blurb):
    assert clean_blurb(blurb) == STORY


@pytest.mark.parametrize(
    "blurb",
    [
        '"Run," she said. They are called "Gobblers"—and they are hungry.',
        "He proves that x < y and y > z.",
        "The girls' school closes, and the teachers' secrets come out.",
    ],
)
def test_the_story_stays(blurb):
    assert clean_blurb(blurb) == blurb


def test_a_sales_phrase_leaves_the_rest_of_its_sentence():
    assert clean_blurb("A hilarious #1 New York Times bestselling memoir.") == "A hilarious memoir."


def test_praise_is_kept_where_there_is_nothing_else():
    assert "Terrifying" in clean_blurb('"Terrifying." —The Daily Bugle')


@given(st.text("ab A.!\"'<>&;-—\n()", max_size=80))
def test_any_text_comes_out_on_one_line(blurb):
    cleaned = clean_blurb(blurb)
    assert cleaned == " ".join(cleaned.split())
