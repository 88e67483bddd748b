import json

import numpy as np
import pytest

from wayword.evaluation.traces import Traces, from_infix, from_prefix


@pytest.mark.parametrize(
    ("formula", "true"),
    [
        ("F b", True),
        ("G F a", False),
        ("G F b & G F c", True),
        ("a U b", True),
        ("a U c", False),
        ("X X X X b", False),
        ("X X X b", True),
        ("!d W d", True),
        ("!d U d", False),
        ("b R !c", True),
        ("b M a", False),
        ("G(b -> X c) <-> true", True),
    ],
)
def test_formulas_on_a_then_b_and_c_for_ever(formula, true):
    traces = Traces({name: np.array([[name == step] for step in "abc"]) for name in "abc"}, loop=2)
    assert traces.satisfy(from_infix(formula))[0] == true


def test_the_two_notations_agree():
    assert from_prefix("& F R G i R X ! B", {"R": "r", "B": "b"}) == from_infix("F r & G(r -> X !b)")


@pytest.mark.parametrize(
    ("corpus", "table"),
    [
        (
            "cleanup",
            "text,ltl\n"
            '"head to the green room, avoiding the yellow room",& F C G ! Y\n'
            "put the chair in the blue room,F & R F X\n"
            "head to the green room,& F C G ! Y\n",
        ),
        (
            "temporal",
            "text,ltl,pattern\n"
            "drive to a and then to b,F & a F b,sequenced_visit\n"
            "never go into h,G ! h,global_avoidance\n"
            "drive to a and then to b,& F a F b,visit\n",
        ),
    ],
)
def test_a_wrong_label_is_the_one_failure(cli, tmp_path, corpus, table):
    (tmp_path / f"{corpus}.csv").write_text(table)
    failures = tmp_path / "failures.jsonl"
    _, out, _ = cli("eval", corpus, "--data", tmp_path, "--failures", failures, "--workers", 1, "--json")
    assert json.loads(out)["all"] == {"count": 3, "right": pytest.approx(200 / 3)}
    [failure] = map(json.loads, failures.read_text().splitlines())
    assert f"{failure['text']},{failure['gold']}" in table.splitlines()[-1]
    assert failure["meaning"].startswith("λ")
    assert "FORWARD" in failure["actions"]


def test_an_unreadable_gold_formula(cli, tmp_path):
    (tmp_path / "cleanup.csv").write_text("text,ltl\ngo,& F\n")
    status, _, error = cli("eval", "cleanup", "--data", tmp_path, "--failures", tmp_path / "f")
    assert status == 2
    assert "cannot read the gold formula" in error
