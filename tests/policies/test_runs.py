import json
from dataclasses import replace

import pytest

from wayword.policies import courses
from wayword.policies.checkpoints import Card, save_checkpoint
from wayword.policies.imitation import Imitation
from wayword.policies.network import Design, Policy
from wayword.policies.ppo import PPO
from wayword.policies.runs import KIND, Method, Run, load_policy, shipped_checkpoint, train_policy
from wayword.policies.splits import generate_task
from wayword.policies.training import Schedule

SMALL = Design(width=16, memory=16)


@pytest.fixture(scope="module")
def course():
    tasks = [replace(generate_task("one-room", index), horizon=12) for index in range(128)]
    return courses.course_of(tasks.__getitem__, 96, courses.vocabulary_of(tasks), tasks[96:])


def test_imitation_learns_to_go_to_things_in_new_rooms(course):
    run = Run(design=SMALL, imitation=Imitation(episodes=48, minibatch=12))
    _, curve = train_policy(run, course, Schedule(16, 2e-2, record_every=16))
    assert curve[-1]["success"] > 0.7


def test_ppo_raises_the_reward(course):
    run = Run(method=Method.PPO, design=SMALL, ppo=PPO(episodes=96, minibatch=48))
    _, curve = train_policy(run, course, Schedule(16, 1e-2, record_every=4))
    assert curve[-1]["reward"] > curve[0]["reward"] + 0.15


def test_the_command_trains_resumes_and_goes_on_by_ppo(cli, course, tmp_path, monkeypatch):
    monkeypatch.setattr(courses, "open_course", lambda *_: course)
    path = tmp_path / "policy.safetensors"
    train = "train", "policy", "--episodes", 4, "--json", "--attention", "soft"
    assert cli(*train, "-o", path, "--steps", 1)[0] == 0
    assert "--resume" in cli(*train, "-o", path)[2]
    curve = json.loads(cli(*train, "-o", path, "--steps", 2, "--resume")[1])["curve"]
    assert [point["step"] for point in curve] == [1, 2]
    assert path.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    tuned = tmp_path / "tuned.safetensors"
    assert cli(*train[:5], "--method", "ppo", "--from", path, "-o", tuned, "--steps", 1, "--small")[0] == 0
    assert load_policy(tuned).design.attention == "soft"


def test_bad_checkpoints_and_courses_are_refused(cli, tmp_path):
    damaged, mismatched = tmp_path / "damaged.safetensors", tmp_path / "mismatched.safetensors"
    damaged.write_bytes(shipped_checkpoint("seen").read_bytes()[:5000])
    save_checkpoint(mismatched, Card(KIND, Run(), ["go"]), Policy(SMALL, ["go"]))
    output = "-o", tmp_path / "out.safetensors"
    for arguments, message in [
        (("--from", damaged), "damaged"),
        (("--from", mismatched), "do not fit"),
        (("--on", "sean"), "did you mean 'seen'"),
        (("--on", "sail"), "needs --data"),
        (("--device", "abacus"), "cannot use the device"),
    ]:
        status, _, error = cli("train", "policy", *output, *arguments)
        assert (status, message in error) == (2, True)
