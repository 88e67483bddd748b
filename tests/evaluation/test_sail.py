"""The ranker and its scores, on a model-written corpus in which "walk toward" always means one step."""

import json

import pytest

from wayword import Robot
from wayword.robot.weights import HALLS, SHIPPED, Weights, read_table


def example(name, map_name, text, path):
    body = f"<instruction>{text}</instruction><path>{path}</path>"
    return f'<example id="{name}" map="{map_name}">{body}</example>'


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "sail"
    folder.mkdir()
    nodes = "".join(f'<node x="{x}" y="0" item="{"lamp" * (x == 5)}"/>' for x in range(6))
    edges = "".join(f'<edge node1="{x},0" node2="{x + 1},0" wall="fish" floor="blue"/>' for x in range(5))
    sentences, paragraphs = [], []
    for first, name in (0, "one"), (100, "two"):
        (folder / f"map-{name}.xml").write_text(
            f'<map name="{name}"><nodes>{nodes}</nodes><edges>{edges}</edges></map>'
        )
        for number in range(first, first + 12):
            sentences.append(example(f"{number}-1", name, "walk toward the lamp", [(0, 0, 90), (1, 0, 90)]))
        sentences.append(
            example(f"{first + 20}-1", name, "zqx turn left", [(0, 0, 90), (0, 0, 90), (5, 0, 0)])
        )
        paragraphs.append(example(first, name, "face the lamp. go to it.", [(0, 0, -1), (5, 0, -1)]))
    for file, examples in ("SingleSentence", sentences), ("Paragraph", paragraphs):
        (folder / f"{file}.xml").write_text(f"<examples>{''.join(examples)}</examples>")
    return tmp_path


def test_training_learns_a_habit_and_repeats(cli, data):
    tables = [data / "a.json", data / "b.json"]
    for table in tables:
        assert cli("train", "ranker", data, "-o", table, "--split", "all", "--workers", 1)[0] == 0
    assert tables[0].read_bytes() == tables[1].read_bytes()
    assert all(name.startswith(HALLS) for name in read_table(tables[0]))
    (data / "none.json").write_text('{"format": 1, "weights": {}}')

    def steps(weights):
        robot = Robot(
            data / "sail/map-one.xml", start=(0, 0, "east"), guess=True, physics=False, weights=weights
        )
        return robot.plan("walk toward the lamp").actions

    assert (steps(data / "none.json"), steps(tables[0])) == ([], ["FORWARD"])


def test_eval_leaves_a_map_out_and_writes_failures(cli, data):
    failures = data / "failures.jsonl"
    status, out, _ = cli("eval", "sail", "--data", data, "--failures", failures, "--workers", 1, "--json")
    scores = {(row["unit"], row["map"]): row for row in json.loads(out)}
    assert status == 0
    assert scores["sentence", "all"]["count"] == 26
    assert (
        scores["sentence", "two"]["top_1"]
        == scores["sentence", "two"]["coverage"]
        == pytest.approx(1200 / 13)
    )
    assert scores["paragraph", "all"]["top_1"] == 100
    first, _ = map(json.loads, failures.read_text().splitlines())
    assert (first["id"], first["actions"], first["followers"][-1]) == ("20-1", ["LEFT"], [5, 0, "north"])
    assert "dir(a, left)" in first["meaning"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--map", "three"], "no map is called 'three'"),
        (["-o", "no/such/folder.json"], "cannot write"),
    ],
)
def test_bad_training_calls(cli, data, arguments, message):
    status, _, error = cli("train", "ranker", data, *arguments)
    assert status == 2
    assert message in error


def test_missing_data_points_to_fetch(cli, tmp_path):
    status, _, error = cli("eval", "sail", "--data", tmp_path)
    assert status == 2
    assert "wayword data fetch" in error


def test_learned_weights_count_only_among_halls():
    weights = Weights({HALLS + "skip": -1.0})
    assert weights["skip"] == Weights({})["skip"]
    assert weights.among_halls["skip"] == weights.among_halls.among_halls["skip"] == weights["skip"] - 1
    assert all(name.startswith(HALLS) for name in read_table(SHIPPED))
