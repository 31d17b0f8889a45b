"""The manual stays true: its examples run, its links resolve and its references are current."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from belletrist.cli.main import build_app
from scripts.write_reference import PAGES, commands

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)( skip)?\n(.*?)^```$", re.DOTALL | re.MULTILINE)
each_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page",
    [page for page in MANUAL if not all(skip for _, skip, _ in blocks(page))],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {"__name__": "__main__"}
    for language, skip, code in blocks(page):
        if language == "python" and not skip:
            exec(code, names)
        elif not skip:
            finished = subprocess.run(["sh", "-ec", code], capture_output=True, text=True)
            assert finished.returncode == 0, finished.stderr


@each_page
def test_examples_that_need_other_data_use_real_commands_and_options(page):
    known = dict(commands(typer.main.get_command(build_app())))
    for language, _, code in blocks(page):
        if language == "python":
            compile(code, page, "exec")
        for line in re.findall(r"^belletrist .*", code.replace("\\\n", ""), re.MULTILINE):
            command = next(known[path] for path in known if f"{line} ".startswith(f"{path} "))
            options = {name for parameter in command.params for name in parameter.opts}
            used = {word for word in shlex.split(line, comments=True) if word.startswith("--")}
            assert used <= options, line


@each_page
def test_links_resolve(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs, f"{target}#{anchor}"


@pytest.mark.parametrize("name", PAGES)
def test_the_reference_is_current(name):
    stored = (ROOT / "docs" / name).read_text(encoding="utf-8")
    assert stored == PAGES[name](), "run python -m scripts.write_reference"
