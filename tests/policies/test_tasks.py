import json

import pytest

from wayword.planner import satisfies
from wayword.policies.commands import is_held_out, wordings
from wayword.policies.splits import SPLITS, generate_task
from wayword.policies.task import tokenize
from wayword.policies.teacher import demonstrate
from wayword.world import load_world, replay


def named(task):
    places = [*(leg.target for leg in task.legs), task.ban and task.ban.place]
    return [task.world.things[place] for place in places if isinstance(place, str)]


@pytest.mark.parametrize("split", SPLITS)
def test_demonstrations_meet_their_constraints(split):
    for index in range(4):
        task = generate_task(split, index)
        actions, alignment = demonstrate(task)
        assert satisfies(task.world, task.start, actions, task.constraint)
        assert len(alignment) == len(actions)


def test_a_seed_fixes_the_tasks_and_training_has_its_own():
    def texts(**options):
        return [generate_task("one-goal", index, **options).text for index in range(6)]

    assert texts() == texts() != texts(seed=1)
    assert texts() != texts(training=True)


def test_each_leg_is_aligned_with_the_name_of_its_target(tasks):
    for task in tasks:
        tokens = tokenize(task.text)
        for leg in (leg for leg in task.legs if isinstance(leg.target, str)):
            kind, words = task.world.things[leg.target].kind, [tokens[index] for index in leg.words]
            assert kind in words or (kind == "person" and "me" in words)


def test_the_splits_hold_out_what_they_say(tasks):
    assert not any(is_held_out(thing) for task in tasks for thing in named(task))
    assert all(any(map(is_held_out, named(generate_task("new-combinations", i)))) for i in range(5))
    assert all(not set(wordings()["seen"][name]) & set(new) for name, new in wordings()["new"].items())
    assert len(generate_task("longer", 0).legs) >= 4
    assert generate_task("larger-worlds", 0).world.grid.width > max(task.world.grid.width for task in tasks)


def test_exported_tasks_replay_in_their_own_worlds(cli, tmp_path):
    path = tmp_path / "tasks.jsonl"
    assert cli("tasks", "--split", "one-room", "--count", 3, "--workers", 1, "-o", path)[0] == 0
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert len(records) == 3
    for index, record in enumerate(records):
        (tmp_path / "world.yaml").write_text(record["world"])
        world, task = load_world(tmp_path / "world.yaml"), generate_task("one-room", index)
        assert task.legs[0].step.goal.holds(world, replay(world, world.start, record["actions"])[-1])
        assert record["meaning"].startswith("λ")
    assert "--force" in cli("tasks", "-o", path)[2]
    assert "did you mean 'longer'" in cli("tasks", "--split", "long")[2]
