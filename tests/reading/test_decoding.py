import pytest

from belletrist.errors import InputError
from belletrist.reading import parse_book, read_table

TEXT = "“That’s the café,” Zoë said — and it wasn’t far to walk from there.\n\n" * 5


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-16", "utf-8-sig"])
def test_what_word_saves_on_any_system_is_read_alike(encoding):
    assert parse_book("a.txt", TEXT.encode(encoding)).text == TEXT.strip()


def test_one_stray_byte_is_named_and_does_not_garble_the_rest():
    with pytest.raises(InputError, match=r"stray byte after .*far”"):
        parse_book("a.txt", TEXT.encode().replace(b"far", b"far\xe9", 1))


def test_half_an_emoji_in_json_becomes_one_mark(tmp_path):
    (tmp_path / "rows.jsonl").write_text(
        '{"title": "Em\\ud83dma\\ud83d"}\n{"title": "\\ud83d\\ude00"}'
    )
    assert read_table(tmp_path / "rows.jsonl")["title"].tolist() == ["Em\ufffdma\ufffd", "😀"]
