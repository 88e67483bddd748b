import json

import pytest

from wayword import Robot
from wayword.grounding.atlas import Atlas
from wayword.learning.speaking.legs import legs_of
from wayword.learning.speaking.lessons import human_pairs
from wayword.learning.speaking.speaker import Outcome, Speaker
from wayword.world import load_world


def test_a_plan_is_cut_into_legs_with_their_landmarks():
    world = load_world("hallways")
    first, second = legs_of(Atlas(world), world.start, ["FORWARD"] * 2 + ["RIGHT"] + ["FORWARD"] * 2)
    assert first.features[:2] == ("straight", "steps2") and first.slots["CROSSING"] == "flower"
    assert second.features[0] == "right" and (second.slots["GOAL"], second.slots["COUNT"]) == ("chair", "two")


def test_a_corpus_sentence_gets_slots_for_its_names(tiny_sail):
    assert {text for _, text in human_pairs(tiny_sail)} == {"turn left", "turn right", "walk to the GOAL"}


def test_the_follower_overrules_the_likeliest_sentence(monkeypatch):
    options = ["Turn right.", "Frobnicate.", "Turn right three times.", "Turn left."]
    monkeypatch.setattr(Speaker, "proposals", lambda self, legs: [options])
    world, speaker = load_world("flat"), Speaker(None)
    said = [speaker.describe(world, world.start, ["LEFT"], candidates) for candidates in (2, 3, 4)]
    assert [x.text for x in said] == [options[0], options[2], options[3]]
    assert [x.outcome for x in said] == list(Outcome)


@pytest.mark.parametrize(
    ("world", "text"), [("flat", "put the apple on the sofa"), ("hallways", "go to the hatrack")]
)
def test_the_robot_follows_the_shipped_speaker(cli, world, text):
    status, out, _ = cli("describe", text, "--world", world, "--json")
    robot, directions = Robot(world, physics=False), json.loads(out)["directions"]
    assert status == 0 and directions.count(".") > 1
    assert robot.plan(directions).trace[-1] == robot.plan(text).trace[-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either a command"),
        (["--actions", "left, fly"], "cannot FLY"),
        (["--actions", "pick key"], "PICK key"),
    ],
)
def test_a_bad_plan_is_explained(cli, arguments, cause):
    status, _, error = cli("describe", *arguments)
    assert status == 2 and cause in error


def test_a_trained_speaker_can_be_used_but_not_as_a_parser(cli, tmp_path):
    call = "train speaker --plans 3 --steps 2 --routes 1 --json --out"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "wayword.learning.speaking.lessons.new_worlds", lambda: {"halls": [load_world("hallways")]}
        )
        status, out, _ = cli(*call.split(), tmp_path)
    assert status == 0 and list(json.loads(out)["halls"]) == ["likeliest", "chosen"]
    path = tmp_path / "speaker.safetensors"
    assert json.loads(cli("describe", "turn left", "--speaker", path, "--json")[1])["actions"] == ["LEFT"]
    status, _, error = cli("plan", "turn left", "--neural-weights", path)
    assert status == 2 and "parser" in error
