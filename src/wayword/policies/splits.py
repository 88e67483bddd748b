"""The seeded generator of tasks, and its splits."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from random import Random

from wayword.errors import WaywordError, suggestion
from wayword.planner.constraints import Do, Reach
from wayword.planner.facts import Holding
from wayword.policies.commands import Composer, Unsuitable, is_held_out
from wayword.policies.task import Entity, Task
from wayword.policies.teacher import plan_leg
from wayword.world import Action, Cell, Layout, Place, Room, Thing, World, replay
from wayword.world.generate import generate_world
from wayword.world.rules import PICK
from wayword.world.state import default_traits


@dataclass(frozen=True)
class Recipe:
    sides: tuple[int, int] = (7, 14)  # the least and the most cells, walls included
    rooms: tuple[int, int] = (1, 4)
    clauses: tuple[int, ...] = (1, 1, 1, 2, 2, 3)  # one of these is drawn
    kinds: tuple[str, ...] = (*["go"] * 4, "pick", "put", "put", "carry", "bring", "open", "move", "move")
    bans: float = 0.5  # the share of commands without a delivery that have a place to avoid
    wording: str = "seen"
    recombined: bool = False  # held-out pairs of colour and kind, and deliveries with a place to avoid


SPLITS = {
    "seen": Recipe(),
    "new-wording": Recipe(wording="new"),
    "new-combinations": Recipe(recombined=True),
    "longer": Recipe(clauses=(4, 5)),
    "larger-worlds": Recipe(sides=(18, 26), rooms=(5, 9)),
    "one-goal": Recipe(clauses=(1,), kinds=("go", "go", "pick"), bans=0),
    "one-room": Recipe(sides=(7, 11), rooms=(1, 1), clauses=(1,), kinds=("go",), bans=0),
}
MAIN_SPLITS = tuple(SPLITS)[:5]
_DELIVERIES = {"put", "carry", "bring"}
_ENDS_FULL = {"pick", "bring"}
_TAGS = ("wooden", "plastic", "metal", "striped", "old")
_ROOMS = (
    "living room",
    "dining room",
    "guest room",
    "store room",
    "play area",
    "study",
    "porch",
    "den",
    "shed",
)
_RUG_COLORS = {"red", "green", "blue", "yellow", "purple", "orange", "black", "white", "grey", "brown"}


def check_split(name: str) -> None:
    if name not in SPLITS:
        raise WaywordError(f"no split is called {name!r}; {suggestion(name, SPLITS)}")


def generate_task(split: str, index: int, seed: int = 0, training: bool = False) -> Task:
    """Training tasks come from a stream of their own, which no seed of the other stream reaches."""
    check_split(split)
    recipe, random = SPLITS[split], Random(f"{split} {seed} {index} {training}")
    while True:
        clauses = _clauses(recipe, random)
        delivers = bool(_DELIVERIES & set(clauses))
        bans = recipe.recombined if delivers else "move" not in clauses and random.random() < recipe.bans
        for _ in range(25):
            try:
                return _attempt(recipe, clauses, bans, random)
            except Unsuitable:
                continue


def _clauses(recipe: Recipe, random: Random) -> list[str]:
    """Dictated moves come first, carrying to a room last, and nothing is lifted with a full gripper."""
    count = random.choice(recipe.clauses)
    clauses: list[str] = []
    while len(clauses) < count:
        kind = random.choice(recipe.kinds)
        late = kind == "move" and set(clauses) - {"move"}
        full = kind in {"pick", *_DELIVERIES} and _ENDS_FULL & set(clauses)
        if not (late or full or (kind == "carry" and len(clauses) < count - 1)):
            clauses.append(kind)
    return clauses


def _attempt(recipe: Recipe, clauses: list[str], bans: bool, random: Random) -> Task:
    composer = Composer(_world(recipe, clauses, random), random, recipe.wording, recipe.recombined)
    task = composer.task(clauses, partial(_in_the_way, composer) if bans else None)
    rare = any(isinstance(it, str) and is_held_out(task.world.things[it]) for it in composer.named)
    dictated = [isinstance(leg.step, Do) for leg in task.legs]
    if rare != recipe.recombined or dictated != sorted(dictated, reverse=True):
        raise Unsuitable
    plans = _plans(task)
    if not all(plans[1:]) or (not plans[0] and random.random() < 0.7):  # few legs are done before they begin
        raise Unsuitable
    return replace(task, horizon=2 * sum(map(len, plans)) + 20)


def _world(recipe: Recipe, clauses: list[str], random: Random) -> World:
    width, height, rooms = random.randint(*recipe.sides), random.randint(*recipe.sides), recipe.rooms
    count = random.randint(rooms[0], max(rooms[0], min(rooms[1], width * height // 32)))
    shut = min(count - 1, random.choice([0, 0, 1, 2]) + ("open" in clauses))
    locked = int(shut > 0 and random.random() < 0.1)
    things = random.randint(3, max(4, width * height // 11))
    try:
        world = generate_world(
            width,
            height,
            random.getrandbits(48),
            rooms=count,
            things=things,
            closed_doors=shut - locked,
            locked_doors=locked,
        )
    except WaywordError:
        raise Unsuitable from None
    return _varied(world, "bring" in clauses or random.random() < 0.3, random)


def _varied(world: World, peopled: bool, random: Random) -> World:
    """More like the worlds that people write: with a person, and with names of other lengths."""
    things, kinds = dict(world.things), [thing.kind for thing in world.things.values()]
    for thing in world.things.values():
        if peopled and thing.kind in ("lamp", "plant"):
            things[thing.id], peopled = replace(thing, kind="person", color=None, tags=()), False
        elif kinds.count(thing.kind) == 1 and random.random() < 0.3:
            things[thing.id] = replace(thing, color=None, tags=())
        elif not thing.tags and random.random() < 0.1:
            things[thing.id] = replace(thing, tags=(random.choice(_TAGS),))
    others = random.sample(_ROOMS, len(world.grid.rooms))
    rooms = [
        Room(other) if random.random() < 0.3 else room
        for room, other in zip(world.grid.rooms, others, strict=True)
    ]
    return replace(world, things=things, grid=replace(world.grid, rooms=tuple(rooms)))


def _in_the_way(composer: Composer, task: Task) -> Entity:
    """A room, if possible one on the shortest route; or a rug, which is laid on that route."""
    world, random = task.world, composer.random
    cells = [state.cell for state in replay(world, task.start, chain(*_plans(task)))]
    ends = world.grid.room_at(cells[0]), world.grid.room_at(cells[-1])
    rooms = [room for room in world.grid.rooms if room not in ends]
    crossed = [room for room in rooms if room in map(world.grid.room_at, cells)]
    if crossed or (rooms and random.random() < 0.3):
        return composer.choose(crossed or rooms)
    return _rug_on_route(composer, cells)


def _rug_on_route(composer: Composer, cells: list[Cell]) -> Entity:
    world, random = composer.world, composer.random
    unused = _RUG_COLORS - {thing.color or "" for thing in world.things.values()}
    color = random.choice(sorted(unused) or ["pink"])
    size, (x, y) = (random.randint(1, 3), random.randint(1, 3)), random.choice(cells)
    rug = Thing(f"{color}_rug", "rug", color, (), default_traits("rug"), size)
    place = Place(None, (x - random.randrange(size[0]), y - random.randrange(size[1])))
    laid = replace(world, things={**world.things, rug.id: rug}, places={**world.places, rug.id: place})
    taken = {cell for name in world.things for cell in world.cells(Layout(), name)} | {cells[0]}
    names_a_rug = any(isinstance(it, str) and world.things[it].kind == "rug" for it in composer.named)
    covered = laid.cells(Layout(), rug.id)
    fits = all(
        world.grid.is_floor(cell) and world.grid.room_at(cell) and cell not in taken for cell in covered
    )
    if names_a_rug or not fits:
        raise Unsuitable
    composer.world = laid
    return composer.choose([rug.id])


def _plans(task: Task) -> list[tuple[Action, ...]]:
    """One for each leg, as the teacher would make them. None lifts a thing unasked, such as a key."""
    state, plans = task.start, []
    for index, leg in enumerate(task.legs):
        actions = plan_leg(task, index, state)
        lifts = isinstance(leg.step, Reach) and isinstance(leg.step.goal, Holding)
        if actions is None or sum(action.startswith(PICK) for action in actions) != lifts:
            raise Unsuitable
        state = replay(task.world, state, actions)[-1]
        plans.append(actions)
    return plans
