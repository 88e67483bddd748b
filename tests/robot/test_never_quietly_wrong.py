"""Generated commands in generated worlds. WAYWORD_CASES=10000 makes the long run."""

import os
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wayword import Robot
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import describe
from wayword.planner import satisfies
from wayword.planner.constraints import AnyOrder, Choice, During, InOrder, Reach
from wayword.planner.facts import At, Holding, In, On, Within
from wayword.planner.formulas import never
from wayword.world import load_world
from wayword.world.generate import generate_world

CASES = int(os.environ.get("WAYWORD_CASES", 200))
PER_WORLD = 25


class Generator:
    """Wordings, each with the constraint that it was made from."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.world = generate_world(18, 14, seed, closed_doors=1, locked_doors=seed % 2)
        self.atlas = Robot(self.world, physics=False).language.atlas
        self.scene = Scene(self.atlas, self.world.start)

    def some(self, test):
        thing = self.rng.choice([x for x in self.atlas.things.values() if test(x.thing)])
        return describe(self.scene, thing), thing.thing.id

    def room(self):
        room = self.rng.choice(self.world.grid.rooms)
        return f"the {room.name}", self.atlas.room_region(room)

    def place(self):
        if self.rng.random() < 0.5:
            name, region = self.room()
            return name, In(region)
        name, fixture = self.some(lambda thing: not thing.portable and not thing.is_door)
        return name, At(fixture)

    def clause(self):
        pick = self.rng.choice
        (name, thing), (where, goal) = self.some(lambda thing: thing.portable), self.place()
        (other, second), (room, region) = self.place(), self.room()
        surface, holder = self.some(lambda thing: thing.holds_things and not thing.portable)
        return pick(
            [
                (f"{pick(['go to', 'walk over to', 'visit'])} {where}", Reach(goal)),
                (f"{pick(['pick up', 'grab'])} {name}", Reach(Holding(thing))),
                (f"{pick(['put', 'place'])} {name} onto {surface}", Reach(On(thing, holder))),
                (f"{pick(['take', 'carry'])} {name} to {room}", Reach(Within(thing, region))),
                (f"visit {where} and {other} in any order", AnyOrder((Reach(goal), Reach(second)))),
                (f"go to either {where} or {other}", Choice((Reach(goal), Reach(second)))),
            ]
        )

    def command(self):
        (first, one), (second, two) = self.clause(), self.clause()
        both = InOrder((one, two))
        return self.rng.choice(
            [
                (first, one),
                (f"{first}, then {second}", both),
                (f"Please {first}. After that, {second}.", both),
                (f"{second} after you {first}", both),
                (f"before you {second}, {first}", both),
            ]
        )


@pytest.mark.parametrize("seed", range(CASES // PER_WORLD))
def test_each_plan_does_what_the_command_was_made_from(seed):
    generator, done = Generator(seed), 0
    world, robot = generator.world, Robot(generator.world, physics=False)
    for _ in range(PER_WORLD):
        text, meant = generator.command()
        reply = robot.plan(text)
        done += reply.status == "done"
        assert reply.status != "done" or satisfies(world, world.start, reply.actions, meant), text

        words = text.split()
        words.insert(generator.rng.randint(0, len(words)), "zorbly")
        assert robot.plan(" ".join(words)).status == "not_understood", words

        clause, _ = generator.clause()
        negated = generator.rng.choice(["don't", "never", "please do not", "you must not"])
        assert robot.plan(f"{negated} {clause}").actions == [], clause

        room, region = generator.room()
        if world.start.cell not in region:
            clause, meant = generator.clause()
            text = generator.rng.choice(
                ["{} without entering {}", "{}, but stay out of {}", "Avoid {1}. {0}."]
            )
            reply = robot.plan(text.format(clause, room))
            kept = During(meant, never(In(region)))
            assert reply.status != "done" or satisfies(world, world.start, reply.actions, kept), (
                text,
                clause,
                room,
            )
    assert done >= PER_WORLD * 0.7


@pytest.mark.parametrize("name", ["flat", "warehouse", "hallways", 1, 2])
def test_every_description_said_back_means_the_same_thing(name):
    world = load_world(name) if isinstance(name, str) else generate_world(30, 24, name, things=60)
    robot = Robot(world, physics=False)
    scene = Scene(robot.language.atlas, world.start)
    for thing, entity in robot.language.atlas.things.items():
        reply = robot.plan(f"where is {describe(scene, entity)}?")
        assert [reference.names for reference in reply.references][-1:] == [[thing]], describe(scene, entity)


FLAT = Robot(physics=False)
WORDS = "go to the a mug red it them then and or not , . put on in if until left 2 twice you is all but door"


@settings(max_examples=CASES)
@given(
    st.lists(
        st.sampled_from(WORDS.split())
        | st.sampled_from(FLAT.language.parser.lexicon.vocabulary)
        | st.text(max_size=4),
        max_size=12,
    ),
    st.booleans(),
)
def test_any_text_gets_a_reply(words, guess):
    reply = Robot(FLAT.world, physics=False, guess=guess).say(" ".join(words))
    assert reply.message
    assert reply.status != "error"
    assert reply.status == "done" or not reply.actions


def test_output_is_the_same_under_any_hash_seed():
    script = """if True:
        from wayword import Robot
        for text in ("visit every room, avoiding the rug", "put two bottles on the table", "get the mug"):
            reply = Robot(physics=False).say(text)
            print(reply.actions, reply.meaning, reply.message, reply.ltl)"""
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script],
            env={**os.environ, "PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "123"
    }
    assert len(outputs) == 1
