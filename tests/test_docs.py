"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from wayword import Robot

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ROWS = [row for row in (ROOT / "docs/commands.md").read_text("utf-8").splitlines() if row.startswith("| ")]
EXAMPLES = [example for row in ROWS for example in row.split("|")[2].split("·") if "`" in example]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.parametrize("example", EXAMPLES)
def test_listed_commands_are_understood(example):
    robot = Robot(physics=False)
    replies = [robot.say(turn) for turn in re.findall("`(.*?)`", example)]
    assert replies[-1].ok, replies[-1].message


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
