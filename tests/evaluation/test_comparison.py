import json
import re

import pytest

from wayword.evaluation.comparison import Outcome
from wayword.evaluation.comparison_scores import score

AGENTS = """
from wayword.planner import Plan

class Straight:
    def plan(self, world, state, text, constraint):
        return Plan(("FORWARD",) * 7)

class Dawdler:
    def plan(self, world, state, text, constraint):
        return Plan(("WAIT",) * 7 + ("FORWARD",) * 7)

class Broken:
    def plan(self, world, state, text, constraint):
        raise ValueError("<script>")
"""


@pytest.fixture
def compare(cli):
    def figures(*arguments):
        status, out, error = cli("compare", "--workers", 1, "--json", *arguments)
        assert status == 0, error
        return json.loads(out)["splits"]

    return figures


def test_the_interval_is_wilsons():
    scored = score([Outcome(index < 8, ms=index) for index in range(10)])
    assert (scored.success, scored.interval, scored.latency_ms) == (0.8, (0.4902, 0.9433), 4.5)


def test_both_agents_solve_easy_tasks(compare):
    figures = compare("--split", "one-room", "--episodes", 5)["one-room"]
    assert [(name, it["episodes"], it["success"]) for name, it in figures.items()] == [
        ("planner", 5, 1),
        ("policy", 5, 1),
    ]
    assert figures["planner"]["efficiency"] == 1


def test_other_agents_are_judged_alike_on_ones_own_commands(compare, tmp_path, monkeypatch):
    (tmp_path / "my_agents.py").write_text(AGENTS)
    monkeypatch.syspath_prepend(tmp_path)
    commands, page = tmp_path / "commands.txt", tmp_path / "report.html"
    commands.write_text(
        'go to the kitchen\n\n{"text": "go to the kitchen without stepping on the rug"}\nblorf\n'
    )
    agents = [f"--agent=my_agents:{name}" for name in ("Straight", "Dawdler", "Broken")]
    figures = compare("--commands", commands, "--report", page, *agents)["commands"]
    summary = {name: (it["success"], it["violations"], it["efficiency"]) for name, it in figures.items()}
    assert summary["planner"] == (1, 0, 1)
    assert summary["my_agents:Straight"] == (0.5, 0.5, 1)
    assert summary["my_agents:Dawdler"] == (0.5, 0.5, 0.5)
    assert summary["my_agents:Broken"] == (0, 0, None)
    html = page.read_text()
    assert "<script>" not in html and "&lt;script&gt;" in html
    assert set(re.findall(r'(?:src|href)="(\w+)', html)) == {"data"}
    assert 'rgb(255 196 0/1.0)">kitchen</td>' in html


def test_routes_can_be_driven_in_physics(cli):
    pytest.importorskip("pybullet")
    status, out, _ = cli("compare", "--split", "one-room", "--episodes", 1, "--physics")
    assert status == 0
    assert re.search(r"collisions\s+one-room \(1\) +planner +100\.0%.* 0\n", out)


def test_bad_calls_are_named(cli, tmp_path):
    (tmp_path / "typo.jsonl").write_text('{"text": "turn left", "strat": [1, 1, "north"]}')
    (tmp_path / "bad.jsonl").write_text('{"text": 3}\n')
    for arguments, message in [
        (("--split", "sean"), "did you mean 'seen'"),
        (("--agent", "no_such_module:Agent"), "module:Class"),
        (("--agent", "builtins:dict"), "no method plan"),
        (("--checkpoint", tmp_path / "bad.jsonl"), "not a checkpoint"),
        (("--commands", tmp_path / "typo.jsonl"), "unknown key 'strat'; did you mean 'start'"),
        (("--commands", tmp_path / "bad.jsonl"), "bad.jsonl:1: not a request"),
        (("--report", tmp_path / "notes.txt"), "end in .html"),
        (("--sail", tmp_path), "no such file"),
    ]:
        status, _, error = cli("compare", *arguments)
        assert (status, message in error) == (2, True), error
