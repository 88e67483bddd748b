import json

import pytest

from wayword import Robot
from wayword.learning.parsing.reader import NeuralReader
from wayword.world.generate import generate_world


@pytest.fixture(scope="module")
def reader():
    return NeuralReader.load()


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("gallivant to the kitchen", "go to the kitchen"),
        ("lug the red mug somehow to the sofa", "take the red mug to the sofa"),
        ("go forward 7 hopscotch steps", "go forward 7 steps"),
    ],
)
def test_the_shipped_parser_suggests_what_was_meant(reader, text, plain):
    robot = Robot("flat", physics=False, reader=reader)
    wanted, asked = robot.plan(plain), robot.say(text)
    assert (asked.status, asked.actions) == ("ambiguous", [])
    assert robot.say("yes").actions == wanted.actions != []


def test_it_speaks_of_a_world_that_it_has_never_seen(reader):
    world = generate_world(20, 14, 5)
    name = world.grid.rooms[0].name
    assert (
        f'the {name}"?' in Robot(world, physics=False, reader=reader).plan(f"gallivant to the {name}").message
    )


@pytest.mark.parametrize("text", ["go to the zebra", "juggle the apple", "🙂", "very " * 60 + "odd"])
def test_what_is_like_no_command_is_still_refused(reader, text):
    assert Robot("flat", physics=False, reader=reader).plan(text).status == "not_understood"


def test_a_batch_asks_and_then_runs(cli, tmp_path):
    lines = (json.dumps({"text": text, "dialogue": 1}) for text in ("gallivant to the kitchen", "yes"))
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    _, out, _ = cli("batch", tmp_path / "in.jsonl", "--neural")
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["ambiguous", "done"]


def test_the_command_trains_a_parser_and_scores_it(cli, tiny_sail, tmp_path):
    call = "train parser --samples 12 --steps 2 --json --data"
    status, out, _ = cli(*call.split(), tiny_sail, "--out", tmp_path)
    counts = json.loads(out)
    assert status == 0 and counts["sentences"] > 0 and counts["missed under --guess"] == 0
    assert cli("plan", "turn left", "--neural-weights", tmp_path / "parser.safetensors")[0] == 0
