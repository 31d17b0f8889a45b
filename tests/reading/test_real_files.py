import re

import pytest

from belletrist.errors import InputError
from belletrist.reading import read_book, read_corpus, read_table

# The first and last words of each file's story, its chapters, and its author's surname.
FORMATS = {
    "gutenberg_1990s_smallprint_daisy-miller.txt": ("PART I At the", "foreign lady.", 2, "James"),
    "gutenberg_2000s_ascii_cask.txt": ("The thousand injuries", "requiescat!", 1, "Poe"),
    "gutenberg_epub2_alice.epub": ("CHAPTER I. Down", "days. THE END", 12, "Carroll"),
    "gutenberg_utf8_dubliners.txt": ("THE SISTERS There", "and the dead.", 15, "Joyce"),
    "gutenberg_washington-square.html": ("I During a", "as it were.", 35, "James"),
    "manuscript_excerpt_mountains-of-madness.docx": ("Chapter 1 I am", "The End", 2, "Lovecraft"),
    "manuscript_mountains-of-madness.md": ("I I am forced", "Tekeli-li!”", 12, "Lovecraft"),
    "manuscript_mountains-of-madness.pdf": ("I I am forced", "The End", 12, "Lovecraft"),
    "standardebooks_epub3_mrs-dalloway.epub": ("Mrs. Dalloway said", "she was.", 1, "Woolf"),
    "tei_en_time-machine.xml": ("I INTRODUCTION The", "heart of man.", 17, "Wells"),
    "time-machine.md": ("CHAPTER 1 The", "heart of man.", 13, "Wells"),
    "word_excerpt_alice.docx": ("the trouble of", "was not here", 1, "Carroll"),
}
BOILERPLATE = ("extensive research did", "distributed proofread", "gutenberg-tm", "gutenberg ebook")


@pytest.mark.parametrize("name", FORMATS)
def test_real_formats(data, name):
    opening, ending, chapters, surname = FORMATS[name]
    book = read_book(data / "formats" / name)
    text = " ".join(book.text.split())
    assert (text[: len(opening)], text[-len(ending) :]) == (opening, ending)
    assert len(book.chapters) == chapters
    assert surname in book.author


def test_pdf_has_the_words_of_its_source(data):
    source, printed = (
        re.findall(
            r"[\w-]+", read_book(data / f"formats/manuscript_mountains-of-madness.{end}").text
        )
        for end in ("md", "pdf")
    )
    assert printed == [*source, "The", "End"]


@pytest.mark.parametrize("folder", ["goodreads-success", "downloads-success"])
def test_no_boilerplate_survives_in_the_success_corpora(data, folder):
    corpus = read_corpus(data / folder)
    assert set(corpus.column("success")) == {"0", "1"}
    assert len(set(corpus.column("genre"))) == 8
    tainted, refusals = [], []
    for file in corpus:
        try:
            text = read_book(file.path).text.lower().replace("\n", " ")
        except InputError as error:
            refusals.append(str(error))
        else:
            tainted += [(file.name, words) for words in BOILERPLATE if words in text]
    assert tainted == []
    assert all("audiobook" in refusal for refusal in refusals)


@pytest.mark.filterwarnings("error")
def test_catalogue_with_stray_quotes_loses_no_row(data):
    table = read_table(data / "forum/catalogue-goodreads-raw.csv").set_index("book_id")
    assert len(table) == 11_127
    assert table.loc["1", "isbn"] == "0439785960"
    assert table.loc["44439", "title"].startswith('"A" Is for')
