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
        ("pilfer the apple", "pick up the apple"),
        ("pay no fewer than 3 visits to the kitchen, chum", "visit the kitchen at least 3 times"),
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


@pytest.mark.parametrize("text", ["go to the zebra", "juggle the apple", "🙂", "very " * 90 + "odd"])
def test_what_is_like_no_command_is_still_refused(reader, text):
    assert Robot("flat", physics=False, reader=reader).plan(text).status == "not_understood"


def test_a_batch_asks_and_then_runs(cli, tmp_path):
    lines = (json.dumps({"text": text, "dialogue": 1}) for text in ("gallivant to the kitchen", "yes"))
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    _, out, _ = cli("batch", tmp_path / "in.jsonl", "--neural")
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["ambiguous", "done"]


def test_under_guess_it_reads_what_skipping_words_gets_wrong(reader):
    text, plain = "pilfer the apple", "pick up the apple"
    alone, helped = (Robot("flat", physics=False, guess=True, reader=each) for each in (None, reader))
    assert alone.plan(text).actions != helped.plan(text).actions == alone.plan(plain).actions


def test_the_command_trains_a_parser_and_scores_it(cli, tiny_corpora, tmp_path):
    call = "train parser --samples 12 --steps 2 --json --data"
    status, out, _ = cli(*call.split(), tiny_corpora, "--commands", tiny_corpora, "--out", tmp_path)
    counts = json.loads(out)
    assert status == 0 and counts["sail"]["sentences"] > 0 and counts["sail"]["missed under --guess"] == 0
    assert counts["cleanup"]["sentences"] > 0 and counts["temporal"]["sentences"] > 0
    assert cli("plan", "turn left", "--neural-weights", tmp_path / "parser.safetensors")[0] == 0


@pytest.mark.parametrize(
    ("content", "message"), [(None, "no *_commands.yaml"), ("a: [", "not a file of commands")]
)
def test_a_bad_folder_of_commands_is_refused(cli, tmp_path, content, message):
    if content:
        (tmp_path / "my_commands.yaml").write_text(content)
    status, _, err = cli("train", "parser", "--commands", tmp_path, "--out", tmp_path / "out")
    assert status == 2 and message in " ".join(err.split())
