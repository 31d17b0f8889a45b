import random
import re
from dataclasses import replace

import numpy as np
import pytest
from lxml import html

from belletrist.features import book_associations
from belletrist.features.association import unusual
from belletrist.features.association.unusual import excess_distances
from belletrist.reading.books import parse_book
from belletrist.report.associations import associations_section

TOPICS = [
    "ship sail mast harbour anchor wave tide deck voyage crew oar gale".split(),
    "bread butter cheese soup meat salt honey milk apple pie feast wine".split(),
    "judge jury court law verdict trial crime prison oath guilt plea writ".split(),
    "song flute drum tune choir harp melody chord piano hymn lyre organ".split(),
    "oak leaf root bough fern moss grove thorn elm bud vine weed".split(),
]


@pytest.fixture(scope="module")
def topic_vectors(tmp_path_factory):
    rng = np.random.default_rng(0)
    lines = [
        " ".join([word, *map(str, np.eye(6)[topic] + rng.normal(0, 0.05, 6))])
        for topic, words in enumerate(TOPICS)
        for word in words
    ]
    path = tmp_path_factory.mktemp("vectors") / "topics.vec"
    path.write_text("\n".join(["60 6", *lines]))
    return path


def book_where_the_anchor_is_food(spelling="anchor"):
    rng = random.Random(0)
    topics = [[word for word in words if word != "anchor"] for words in TOPICS]
    topics[1].append(spelling)
    passages = (" the ".join(rng.choices(rng.choice(topics), k=150)) for _ in range(150))
    return parse_book("sea.txt", ".\n\n".join(passages).encode())


@pytest.fixture(scope="module")
def found(topic_vectors):
    return book_associations(book_where_the_anchor_is_food(), vectors=topic_vectors)


def test_a_word_in_strange_company_comes_first_with_both_its_neighbourhoods(found):
    word = found.words[0]
    assert word.word == "anchor"
    assert len(word.in_book) == len(word.in_general) == 5
    assert set(word.in_book) <= set(TOPICS[1])
    assert set(word.in_general) <= set(TOPICS[0]) - {"anchor"}
    assert all(theme.low <= theme.score <= theme.high for theme in found.themes)


def test_the_first_concept_is_one_that_lists_the_moved_word(topic_vectors, monkeypatch):
    monkeypatch.setattr(unusual, "MIN_CONCEPT_WORDS", 1)  # Sixty words fill few concepts.
    found = book_associations(book_where_the_anchor_is_food(), vectors=topic_vectors)
    assert found.concepts[0].words[0].word == "anchor"


def test_a_name_is_not_an_unusual_word(topic_vectors):
    named = book_associations(book_where_the_anchor_is_food("Anchor"), vectors=topic_vectors)
    assert "anchor" not in [word.word for word in named.words]


def test_rarity_alone_is_no_excess():
    counts = np.arange(2, 200)
    distances = 1 - 0.05 * np.log(counts)
    distances[150] += 0.02
    assert excess_distances(counts, distances).argmax() == 150


def test_the_section_draws_both_books_and_keeps_their_titles_as_text(found):
    other = replace(found, name="<script>alert(1)</script>", themes=found.themes[1:])
    page = html.fromstring(associations_section(found, other))
    assert not page.xpath("//script")
    assert other.name in page.text_content()
    assert len(page.xpath("//figure//circle")) == len(found.themes)
    assert len(page.xpath("//figure//rect[@width='7']")) == len(other.themes)
    assert re.search(r"anchor.*" + found.words[0].in_book[0], page.text_content())


def test_the_section_says_so_when_nothing_can_be_ranked(found):
    empty = replace(found, words=[], concepts=[], themes=[])
    assert "No word is used often enough" in associations_section(empty)
