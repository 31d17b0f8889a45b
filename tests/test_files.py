import errno

import pytest

from belletrist.errors import InputError
from belletrist.files import atomic_file, atomic_folder


def write_folder(path, **files):
    with atomic_folder(path) as fresh:
        for name, text in files.items():
            (fresh / name).write_text(text)


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, failure):
    target = tmp_path / "rows.csv"
    target.write_text("old")

    def write():
        with atomic_file(target) as temporary:
            temporary.write_text("half")
            raise failure

    with pytest.raises(type(failure)):
        write()
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_a_private_file_stays_private(tmp_path):
    target = tmp_path / "report.html"
    target.touch(mode=0o600)
    with atomic_file(target) as temporary:
        temporary.write_text("new")
    assert target.stat().st_mode & 0o777 == 0o600


def test_rewriting_a_folder_drops_our_old_files_and_keeps_the_users(tmp_path):
    write_folder(tmp_path / "model", kept="1", stale="1")
    (tmp_path / "model/notes").write_text("mine")
    write_folder(tmp_path / "model", kept="2")
    found = {file.name: file.read_text() for file in (tmp_path / "model").glob("[!.]*")}
    assert found == {"kept": "2", "notes": "mine"}


def test_a_folder_of_the_users_own_is_never_replaced(tmp_path):
    (tmp_path / "novel.txt").write_text("mine")
    with pytest.raises(InputError, match="already holds other files"):
        write_folder(tmp_path, model="1")
    assert (tmp_path / "novel.txt").read_text() == "mine"
