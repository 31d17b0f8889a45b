import io
import json
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from belletrist.errors import InputError, Skipped
from belletrist.reading.posts import Post, iter_posts

THREAD = """<?xml version="1.0" encoding="ISO-8859-1"?>
<thread><title>Ghosts</title>
  <message><postid>1</postid><text>Try <i>Dracula</i> &amp; Brontë.<br/>Good luck!</text></message>
  <message><postid>2</postid><text/></message>
</thread>"""


def summary(source):
    return [(post.id, post.thread_id, post.title, post.text) for post in iter_posts(source)]


def test_reddit_comments_join_their_submission_and_deleted_ones_are_empty(tmp_path):
    rows = [
        {"id": "ab", "title": "Ideas?", "selftext": "Anything long.", "score": 4},
        {"id": "c1", "link_id": "t3_ab", "body": "Middlemarch"},
        {"id": "c2", "link_id": "t3_ab", "body": "[deleted]"},
        {"id": "cd", "title": "A link", "selftext": None},
    ]
    path = tmp_path / "dump.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    expected = [
        ("ab", "ab", "Ideas?", "Anything long."),
        ("c1", "ab", "", "Middlemarch"),
        ("c2", "ab", "", ""),
        ("cd", "cd", "A link", ""),
    ]
    assert summary(path) == summary(rows) == summary(pd.DataFrame(rows)) == expected
    assert next(iter_posts(path)).fields["score"] == "4"


def test_thread_xml_takes_its_id_from_the_file_name(tmp_path):
    (tmp_path / "thread.77.xml").write_bytes(THREAD.encode("latin-1"))
    assert summary(tmp_path / "thread.77.xml") == [
        ("1", "77", "", "Try Dracula & Brontë.\nGood luck!"),
        ("2", "77", "", ""),
    ]


def test_a_broken_thread_in_a_folder_is_named_and_the_rest_are_read(tmp_path):
    (tmp_path / "thread.1.xml").write_text("<thread><message>")
    (tmp_path / "thread.2.xml").write_bytes(THREAD.encode("latin-1"))
    with pytest.warns(Skipped, match=r"thread\.1\.xml is not well-formed"):
        assert [post.thread_id for post in iter_posts(tmp_path)] == ["2", "2"]


def test_xml_entities_never_read_other_files(tmp_path):
    (tmp_path / "other.txt").write_text("private words")
    (tmp_path / "t.xml").write_text(
        f'<!DOCTYPE t [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
        "<thread><message><text>See &e;</text></message></thread>"
    )
    assert "private" not in next(iter_posts(tmp_path / "t.xml")).text


@pytest.mark.parametrize(
    ("piped", "texts"),
    [
        ("I liked Emma, mostly.\r\nAnd Dune.\n", ["I liked Emma, mostly.", "And Dune."]),
        ("id;Text\n1;Emma\n", ["Emma"]),
        ('{"body": "Emma"}\n', ["Emma"]),
        ("<thread><message><text>Emma</text></message></thread>", ["Emma"]),
        ("", []),
    ],
)
def test_standard_input(monkeypatch, piped, texts):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(piped.encode())))
    )
    assert [post.text for post in iter_posts("-")] == texts


def test_posts_in_memory_are_numbered():
    given_posts = ["Emma", {"Text": "Dune"}, Post("x", text="It")]
    assert summary(given_posts) == [
        ("1", "", "", "Emma"),
        ("2", "", "", "Dune"),
        ("x", "", "", "It"),
    ]


def test_a_table_with_no_text_names_its_columns(tmp_path):
    (tmp_path / "posts.csv").write_text("id,words\n1,Emma\n")
    with pytest.raises(InputError, match=r"posts\.csv has no text.*it has: id, words"):
        list(iter_posts(tmp_path / "posts.csv"))


@given(st.text(max_size=5), st.text(min_size=1, max_size=5))
def test_spans_of_the_content_lead_back_to_their_field(title, text):
    post = Post("1", title=title, text=text)
    assert post.locate(len(post.content) - len(text), len(post.content)) == ("text", 0, len(text))
    if title:
        assert post.locate(0, len(title)) == ("title", 0, len(title))
