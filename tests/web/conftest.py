import time
from pathlib import Path

import httpx
import pytest

from belletrist.advice import build_catalogue
from benchmarks.web_server import running_server


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def story(examples):
    return examples / "the-tide-table.md"


@pytest.fixture(scope="session")
def shelf(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "shelf"
    build_catalogue(examples / "catalogue.csv", folder)
    return folder


@pytest.fixture(scope="session")
def server(shelf):
    with running_server("--catalogue", shelf) as started:
        yield started
        log = started.log.read_text(encoding="utf-8")
    assert "Unexpected" not in log, log


@pytest.fixture
def client(server):
    """A new visitor to the shared server."""
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as opened:
        yield opened


@pytest.fixture(scope="session")
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not (value := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return value

    return wait


@pytest.fixture(scope="session")
def finish(wait_for):
    def final_status(client, started):
        """The last status of the job that a response announced."""
        assert started.status_code == 202, started.text
        path = f"/api/jobs/{started.json()['id']}"
        wait_for(lambda: client.get(path).json()["state"] in ("done", "failed"))
        return client.get(path).json()

    return final_status
