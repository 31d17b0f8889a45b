import json
import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest

from belletrist.catalogue import build_catalogue, open_catalogue
from belletrist.errors import InputError, Notice, Skipped
from belletrist.forum import link_text
from belletrist.running.portable import packing

STORED = Path(__file__).parents[1] / "fixtures" / "stored" / "catalogue-v1"


@pytest.fixture
def build(tmp_path):
    def from_text(*tables, ending="csv"):
        paths = [tmp_path / f"table{number}.{ending}" for number in range(len(tables))]
        for path, table in zip(paths, tables, strict=True):
            path.write_text(table, encoding="utf-8")
        return build_catalogue(paths, tmp_path / "shelf")

    return from_text


def test_editions_merge_into_their_work_by_id(build):
    catalogue = build(
        "work_id,title,authors,tags,loans\nw1,Northern Lights,Philip Pullman,fantasy|ya,90\n",
        "work_id,title,isbn\nw1,The Golden Compass,0-679-87924-2\n",
        "id,blurb\nw1,A girl goes north.\n",
    )
    [work] = catalogue
    assert (work.id, work.title, work.other_titles) == (
        "w1",
        "Northern Lights",
        ("The Golden Compass",),
    )
    assert (work.tags, work.blurb, work.popularity) == (("fantasy", "ya"), "A girl goes north.", 90)
    assert catalogue.row_of_isbn("9780679879244") == catalogue.row_of("w1") == 0
    assert [each.work_id for each in link_text("I read The Golden Compass.", catalogue)] == ["w1"]


def test_rows_without_ids_merge_by_title_and_author_or_isbn(build):
    rows = [
        "The Hobbit,J.R.R. Tolkien,0261102214",
        '"Hobbit, The (Paperback)","Tolkien, J. R. R.",',
        "Der kleine Hobbit,,9780261102217",
        "The Hobbit (SparkNotes Literature Guide),J.R.R. Tolkien,",
        "Dune: House Atreides,Brian Herbert,",
        "Dune: House Corrino,Brian Herbert,",
        "The Road,Jack London,",
        "The Road,Cormac McCarthy,",
    ]
    works = list(build("\n".join(["Title,Author,ISBN", *rows])))
    assert [len(work.other_titles) for work in works] == [2, 0, 0, 0, 0, 0]
    reordered = build("\n".join(["Title,Author,ISBN", *rows[3:], *rows[:3]]))
    assert {work.id for work in reordered} == {work.id for work in works}


def test_a_goodreads_export(build):
    catalogue = build(
        "Book Id,Title,Author,Author l-f,Additional Authors,ISBN,ISBN13,My Rating,Average Rating,"
        "Year Published,Original Publication Year,Bookshelves\n"
        '234225,"Dune (Dune, #1)",Frank Herbert,"Herbert, Frank","Ann Lee, Bo Ek",'
        '"=""0441172717""","=""""",5,4.25,1990,1965,"to-read, space opera"\n'
    )
    work = catalogue.work(0)
    assert (work.id, work.series, work.year, work.tags) == (
        "234225",
        "Dune",
        1965,
        ("space opera",),
    )
    assert work.authors == ("Frank Herbert", "Ann Lee", "Bo Ek")
    assert work.isbns == ("9780441172719",)
    [mention] = link_text("See https://www.goodreads.com/book/show/234225?from=x", catalogue)
    assert mention.work_id == "234225"


def test_gutenbergs_catalogue(build):
    [work] = build(
        "Text#,Type,Issued,Title,Language,Authors,Subjects,LoCC,Bookshelves\n"
        '84,Text,1993-10-01,"Frankenstein\nOr, The Modern Prometheus",en,"Shelley, Mary '
        'Wollstonecraft, 1797-1851; Ward, Lynd [Illustrator]",'
        '"Geneva, Lake -- Fiction; Horror",PR,\n'
        '20038,Sound,2006-12-01,"Frankenstein; or, the Modern Prometheus",en,"Shelley, Mary",,,\n'
    )
    assert (work.id, work.title) == ("84", "Frankenstein: Or, The Modern Prometheus")
    assert work.authors == ("Mary Wollstonecraft Shelley", "Lynd Ward")
    assert work.tags == ("Geneva, Lake -- Fiction", "Horror")


def test_the_tracks_json_lines(build):
    versions = [
        {"author": "Jane Austen", "ISBN": "0141439580", "booktitle": "Emma (Penguin Classics)"},
        {"author": None, "ISBN": "0553212737", "booktitle": "Emma"},
    ]
    lines = [{"workID": 364, "versions": versions}, {"workID": 9, "versions": []}]
    with pytest.warns(Skipped, match=r"row 2 \(work 9\) has no title"):
        [work] = build("\n".join(map(json.dumps, lines)), ending="jsonl")
    assert (work.id, work.authors, len(work.isbns)) == ("364", ("Jane Austen",), 2)


def test_tables_that_reuse_an_id_do_not_fuse_their_books(build):
    with pytest.warns(Skipped, match="gives the id 1 to 'Dune', which .* gives to 'Emma'"):
        [work] = build(
            "id,title,author\n1,Emma,Jane Austen\n", "id,title,author\n1,Dune,F Herbert\n"
        )
    assert work.other_titles == ()


def test_numbers_that_a_spreadsheet_changed(build):
    with pytest.warns(Notice, match=r"'9.78014E\+12' in row 1"):
        [work] = build("id,title,isbn\n7.0,Emma,9.78014E+12\n", "id,tags\n7,romance\n")
    assert (work.id, work.isbns, work.tags) == ("7", (), ("romance",))


def test_the_command_names_unusable_rows_and_builds_the_rest(cli, tmp_path):
    (tmp_path / "books.csv").write_text("title,author\nEmma,Jane Austen\n,Nobody\n???,\n")
    outcome = cli("catalogue", "build", tmp_path / "books.csv", "-o", tmp_path / "shelf")
    assert outcome.exit_code == 1
    assert "row 2 has no title" in outcome.stderr
    assert [work.title for work in open_catalogue(tmp_path / "shelf")] == ["Emma", "???"]


@pytest.mark.parametrize("titles", [["It"], ["???"], ["The"], ["雪国"], ["word " * 100]])
def test_the_smallest_catalogues_can_be_linked_to(tmp_path, titles):
    catalogue = build_catalogue(pd.DataFrame({"title": titles}), tmp_path / "shelf")
    assert link_text("Nothing Whatever Here by Someone Else", catalogue) == []


@pytest.mark.parametrize(
    ("table", "message"),
    [("a,b\n1,2\n", "no title column"), ("title,author\n", "No row with a title")],
)
def test_a_table_without_titles_is_refused(build, table, message):
    with pytest.raises(InputError, match=message):
        build(table)


def test_an_interrupted_rebuild_leaves_the_old_catalogue(build, tmp_path):
    def interrupt(catalogue, folder):
        assert catalogue.work(0).title == "Dune"
        raise KeyboardInterrupt

    build("title\nEmma\n")
    with pytest.raises(KeyboardInterrupt):
        build_catalogue(pd.DataFrame({"title": ["Dune"]}), tmp_path / "shelf", enrich=interrupt)
    assert open_catalogue(tmp_path / "shelf").work(0).title == "Emma"


@pytest.mark.parametrize("name", ["works.sqlite", "names/keys.npy", "catalogue.json"])
@pytest.mark.parametrize("kept", [0, 50])
def test_damage_is_reported(build, tmp_path, name, kept):
    build("title\nEmma\n")
    path = tmp_path / "shelf" / name
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(InputError, match="damaged"):
        open_catalogue(tmp_path / "shelf")


def test_a_catalogue_travels_to_workers_without_its_disk(build, tmp_path):
    with packing():
        sent = pickle.dumps(build("title\nEmma\nDune\n"))
    shutil.rmtree(tmp_path / "shelf")
    assert [work.title for work in pickle.loads(sent).works([1, 0, 1])] == ["Dune", "Emma", "Dune"]


def test_a_version_1_catalogue_still_opens_and_links():
    text = "I loved The Lantern Keper by Ines Varga, and Salt & Thunder. Also 0-306-40615-2."
    assert [each.work_id for each in link_text(text, STORED)] == ["lantern", "salt", "lantern"]


def test_a_real_goodreads_list(data, tmp_path):
    catalogue = build_catalogue(data / "forum" / "catalogue-goodreads-raw.csv", tmp_path / "shelf")
    work = catalogue.work(catalogue.row_of_isbn("0439785960"))
    assert work.authors == ("J.K. Rowling", "Mary GrandPré")
    assert len(work.isbns) > 1
