import itertools
import operator
import pickle
import time

import pytest

from belletrist.errors import UsageError, listening, note
from belletrist.running import execution, parallel_map
from belletrist.running.mapping import Ready
from belletrist.running.portable import PortableFolder, packing


def slow_when_small(number):
    time.sleep(0.02 if number < 2 else 0)
    note(f"saw {number}")
    return number * 2


@pytest.mark.parametrize("workers", [1, 3])
def test_results_and_notices_keep_their_order(workers):
    notices = []
    with execution(workers=workers), listening(notices.append):
        assert list(parallel_map(slow_when_small, [0, 1, Ready(-1), 2])) == [0, 2, -1, 4]
    assert list(map(str, notices)) == ["saw 0", "saw 1", "saw 2"]


def test_processes_give_the_same():
    with execution(workers=2):
        assert list(parallel_map(operator.neg, range(9), processes=True)) == list(range(0, -9, -1))


def test_an_endless_input_is_streamed():
    source = itertools.count()
    with execution(workers=2):
        assert list(itertools.islice(parallel_map(operator.neg, source), 3)) == [0, -1, -2]
    assert next(source) < 100


def test_a_workers_error_reaches_the_caller():
    with execution(workers=2), pytest.raises(ZeroDivisionError):
        list(parallel_map(lambda number: 1 / number, [2, 1, 0]))


def test_progress_is_reported():
    seen = []
    with execution(progress=lambda *step: seen.append(step)):
        list(parallel_map(abs, [1, 2], label="Counting"))
    assert seen == [("Counting", done, 2) for done in range(3)]


def test_no_workers_is_a_usage_error():
    with pytest.raises(UsageError, match="at least 1"):
        execution(workers=0)


def test_a_packed_folder_outlives_the_original(tmp_path):
    (tmp_path / "part").mkdir()
    (tmp_path / "part/index").write_text("works")
    with packing():
        parcel = pickle.dumps(PortableFolder(tmp_path))
    (tmp_path / "part/index").unlink()
    folder = pickle.loads(parcel)
    assert (folder.path / "part/index").read_text() == "works"
