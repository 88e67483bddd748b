"""Follow docs/tutorial.md: save each file that it gives, run each command, and compare what is printed."""

import io
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from wayword.grounding.registry import PREDICATES

TEXT = (Path(__file__).parents[1] / "docs/tutorial.md").read_text(encoding="utf-8")
FILES = re.findall(r"as `([\w.]+)`:\n\n```\w+\n(.*?)```", TEXT, re.DOTALL)
SESSIONS = re.findall(r"```console\n(.*?)```", TEXT, re.DOTALL)
STEPS = [step.split("\n", 1) for session in SESSIONS for step in re.split(r"(?m)^\$ ", session)[1:]]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, text in FILES:
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    declared = dict(PREDICATES)
    yield
    sys.modules.pop("house", None)
    for name in PREDICATES.keys() - declared:
        del PREDICATES[name]


def run(command, cli, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        words = shlex.split(command)
        if "=" in words[0]:
            patch.setenv(*words.pop(0).split("="))
        if "<" in words:
            patch.setattr(sys, "stdin", io.StringIO(Path(words[-1]).read_text(encoding="utf-8")))
            del words[-2:]
        if words[0] == "python":
            runpy.run_path(words[1])
            return capsys.readouterr().out
        return "".join(cli(*words[1:])[1:])


def test_the_tutorial_prints_what_it_shows(folder, cli, capsys, monkeypatch):
    assert len(FILES) == 9 and len(STEPS) == 14
    for command, shown in STEPS:
        pattern = re.escape(shown).replace(re.escape("...\n"), ".*").replace(re.escape("..."), ".*")
        printed = run(command, cli, capsys, monkeypatch)
        assert re.fullmatch(pattern, printed, re.DOTALL), f"{command}\n{printed}"
