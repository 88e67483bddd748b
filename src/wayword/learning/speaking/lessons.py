"""What the speaker learns from, and the new routes on which it is scored."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
from ruamel.yaml import YAML

from wayword.evaluation.corpora import Route, Split, sail_sentences
from wayword.grounding.atlas import Atlas, constant_for
from wayword.learning.mentions import mentions
from wayword.learning.speaking.legs import Leg, legs_of
from wayword.learning.speaking.speaker import CANDIDATES, LONGEST, ROLE, Outcome, Speaker
from wayword.learning.translation.fitting import fit_translator
from wayword.learning.translation.network import Shape
from wayword.learning.translation.vocabulary import Vocabulary
from wayword.parser import sentences
from wayword.planner import Plan, solve
from wayword.planner.constraints import Constraint, Do, Reach, in_order
from wayword.planner.facts import At, Holding, OnCell
from wayword.policies.checkpoints import Curve
from wayword.policies.training import Schedule
from wayword.robot.robot import Robot
from wayword.world import Action, State, World, bundled_worlds, load_world
from wayword.world.generate import generate_world
from wayword.world.rules import CLOSE, DROP, FORWARD, LEFT, RIGHT, WAIT

Pair = tuple[str, str]

SHAPE = Shape(embedding=64, hidden=96, dropout=0.2)
_HOUSES, _NEW_HOUSES = range(12), range(1000, 1005)  # their seeds
_TURNING: tuple[list[Action], ...] = ([], [RIGHT], [RIGHT, RIGHT], [LEFT])


def train_speaker(
    data: Path | None, plans: int, schedule: Schedule, path: Path, resume: bool = False, device: str = "cpu"
) -> tuple[Speaker, Curve]:
    pairs = [*(human_pairs(data) if data else []), *written_pairs(plans, Random(schedule.seed))]
    source, target = (Vocabulary.of_words(" ".join(side).split()) for side in zip(*pairs, strict=True))
    translator, curve = fit_translator(
        pairs, source, target, SHAPE, schedule, path, role=ROLE, resume=resume, device=device
    )
    return Speaker(translator), curve


def human_pairs(data: Path) -> Iterator[Pair]:
    """SAIL's `tune` sentences of one leg that the grammar reads, and that name only what the leg notes."""
    robots = cache(lambda path: Robot(path, physics=False))
    for route in sail_sentences(data, Split.TUNE):
        robot, (cell, heading) = robots(route.map), route.path[0]
        if heading is None or any(pose.heading is None for pose in route.path):
            continue
        robot.state = State(cell, heading)
        legs = legs_of(robot.language.atlas, robot.state, [*_actions(route)])
        text = _with_slots(robot, legs[0], route.text) if len(legs) == 1 else None
        if text and robot.plan(route.text).trace[-1] == legs[0].end:
            yield legs[0].source, text


def _actions(route: Route) -> Iterator[Action]:
    for before, after in pairwise(route.path):
        yield from _TURNING[((after.heading or 0) - (before.heading or 0)) % 4]
        yield from [FORWARD] * (before.cell != after.cell)


def _with_slots(robot: Robot, leg: Leg, text: str) -> str | None:
    meant = {constant_for(word): slot for slot, word in reversed(leg.slots.items())}
    meant[str(leg.actions.count(FORWARD))] = "COUNT"
    tokens = [token for part in sentences(text) for token in part]
    words = [
        next((meant[str(x)] for x in mention.meanings if x in meant), "")
        if mention.category
        else mention.words
        for mention in mentions(tokens, robot.language.parser.lexicon)
    ]
    known = all(word.isupper() or robot.language.parser.lexicon.knows(word) for word in words)
    return " ".join(words) if known and all(map(str.isalpha, words)) and len(words) < LONGEST else None


def written_pairs(plans: int, random: Random) -> Iterator[Pair]:
    """Legs of random plans in generated houses, in the words of `wordings.yaml`."""
    wordings = YAML(typ="safe").load(Path(__file__).with_name("wordings.yaml"))
    atlases = [Atlas(_house(seed)) for seed in _HOUSES]
    for _ in range(plans):
        atlas = random.choice(atlases)
        legs = legs_of(atlas, *random_plan(atlas.world, random))
        legs += [extra for leg in legs for extra in _rarities(atlas, leg, random)]
        for leg in legs:
            parts = ["handle", "turn", *["walk"] * (FORWARD in leg.actions)]
            choices = (_fitting(wordings[part], leg) for part in parts)
            yield leg.source, " and ".join(random.choice(texts) for texts in choices if texts)


def _rarities(atlas: Atlas, leg: Leg, random: Random) -> list[Leg]:
    """Shortest plans never close a door, wait, or turn on the spot to no purpose."""
    if "open" in leg.features:
        return legs_of(atlas, leg.end, [CLOSE])
    idling = random.choice([[WAIT], [LEFT, RIGHT], *_TURNING])
    return legs_of(atlas, leg.end, idling) if random.random() < 0.15 else []


def _fitting(table: dict[str, list[str]], leg: Leg) -> list[str]:
    texts = (text for needs, texts in table.items() if {*needs.split()} <= {*leg.features} for text in texts)
    return [text for text in texts if all(word in leg.slots for word in text.split() if word.isupper())]


def _house(seed: int) -> World:
    return generate_world(24, 18, seed, rooms=5, things=24, closed_doors=2)


def random_plan(world: World, random: Random) -> tuple[State, Sequence[Action]]:
    """From a random pose to a random cell or, half the time where there are things to carry, an errand."""
    floor = [(x, y) for y, x in np.argwhere(world.grid.floor).tolist()]
    cells = [cell for cell in floor if world.is_free(world.start.layout, cell)]
    portables = [name for name, thing in world.things.items() if thing.portable]
    holders = [name for name, thing in world.things.items() if thing.holds_things]
    while True:
        start = State(random.choice(cells), random.randrange(4), world.start.layout)
        goal: Constraint = Reach(OnCell(random.choice(cells)))
        if portables and holders and random.random() < 0.5:
            place = Reach(At(random.choice(holders))) if random.random() < 0.8 else goal
            goal = in_order([Reach(Holding(random.choice(portables))), place, Do(DROP)])
        if isinstance(plan := solve(world, start, goal), Plan) and plan.actions:
            return start, plan.actions


def new_worlds() -> dict[str, list[World]]:
    """Worlds that training never sees."""
    bundled = {name: [load_world(name)] for name in bundled_worlds()}
    return bundled | {"generated": [_house(seed) for seed in _NEW_HOUSES]}


def success(speaker: Speaker, worlds: Sequence[World], routes: int, seed: int) -> dict[str, float]:
    """The share of new plans whose end the follower reaches: from the likeliest words, and the chosen."""
    random = Random(seed)
    plans = [(world, *random_plan(world, random)) for world in random.choices(worlds, k=routes)]
    return {
        name: sum(speaker.describe(*plan, candidates).outcome > Outcome.LOST for plan in plans) / routes
        for name, candidates in {"likeliest": 1, "chosen": CANDIDATES}.items()
    }
