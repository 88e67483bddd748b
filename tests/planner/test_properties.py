"""The planner against a breadth-first search over every state, on seeded cramped worlds.

Set WAYWORD_SEEDS=2000 for a longer run.
"""

import os
import random
from collections import deque

import numpy as np
import pytest

from wayword.planner import Failure, satisfies, solve
from wayword.planner.constraints import NOTHING, AnyOrder, Choice, Do, During, InOrder, Now, Reach, walk
from wayword.planner.facts import At, Facing, Holding, In, IsOpen, On, OnCell, Region, Within
from wayword.planner.formulas import (
    TRUE,
    AtMost,
    Not,
    Until,
    all_of,
    always,
    any_of,
    eventually,
    facts_in,
    holds,
    implies,
    never,
)
from wayword.planner.monitor import at_rest, remaining
from wayword.world import Grid, IllegalAction, Place, State, Thing, World, step
from wayword.world.state import default_traits

SEEDS = range(int(os.environ.get("WAYWORD_SEEDS", 10)))
MOST_STATES = 5_000

# A digit is a place for a door, and ? one for furniture.
RING = ["#?#?#", "aa1bb", "2###3", "ccccc", "#?###"]
ROOMS = ["aa#bb?", "aa1bb#", "?2####", "#cc?##"]
CORRIDOR = ["#?#?#?#", "aa1c2bb", "###c###"]
DOORS = ["a1.2b3?", "4#5#6##", ".7c8.##", "?###?##"]


def random_world(rng, rows, portables, locks=0.25, on_floor=0.3):
    drawing = np.array([list(row) for row in rows])
    things, places, doors = {}, {}, {}

    def cells(characters):
        return [(x, y) for y, x in np.argwhere(np.isin(drawing, list(characters))).tolist()]

    def add(name, kind, place, keys=()):
        things[name], places[name] = Thing(name, kind, traits=default_traits(kind), keys=keys), place

    floor = rng.sample(cells("abc"), len(cells("abc")))
    for name, cell in zip(["table", "shelf", "desk"], rng.sample(cells("?"), 3), strict=True):
        add(name, name, Place(None, cell))
    for name in portables:
        boxes = [other for other in things if things[other].kind == "box"]
        if boxes and rng.random() < 0.6:
            place = Place(boxes[-1], None)
        elif rng.random() < on_floor and len(floor) > 1:
            place = Place(None, floor.pop())
        else:
            place = Place(holder := rng.choice(["table", "shelf", "desk"]), places[holder].cell)
        add(name, name.rstrip("2"), place)
    keys = [name for name in portables if name.startswith("key")]
    for number, cell in enumerate(cells("12345678")):
        locked = keys and rng.random() < locks
        add(f"door{number}", "door", Place(None, cell), tuple(rng.choices(keys, k=2)) if locked else ())
        doors[f"door{number}"] = "locked" if locked else rng.choice(["open", *["closed"] * 5])
    world = World(
        "test", Grid.of_floor(drawing != "#"), things, places, doors, State(floor[0], rng.randrange(4))
    )
    return world, [In(Region(drawing == name, name)) for name in "abc"]


class Requests:
    """Random goals, rules and constraints for one world."""

    def __init__(self, rng, world, rooms, things):
        self.rng, self.world, self.rooms, self.things = rng, world, rooms, things

    def place(self):
        return self.rng.choice([*self.rooms, At("table"), At("shelf")])

    def door(self):
        return IsOpen(self.rng.choice(list(self.world.doors)))

    def delivery(self):
        thing = self.rng.choice(self.things)
        holders = [n for n, other in self.world.things.items() if other.holds_things and n != thing]
        return self.rng.choice(
            [On(thing, self.rng.choice(holders)), Within(thing, self.rng.choice(self.rooms).region)]
        )

    def goal(self):
        thing = self.rng.choice(self.things)
        return self.rng.choice(
            [
                *(self.place() for _ in range(4)),
                *(self.delivery() for _ in range(4)),
                Holding(thing),
                Holding(None),
                At(thing),
                self.door(),
                Not(self.door()),
                Not(self.delivery()),
                all_of([Holding(thing), self.place()]),
                all_of([self.delivery(), self.delivery()]),
                any_of([self.delivery(), self.delivery(), self.place()]),
            ]
        )

    def rule(self):
        room, thing = self.rng.choice(self.rooms), self.rng.choice(self.things)
        cell = tuple(self.rng.choice(np.argwhere(self.world.grid.floor).tolist())[::-1])
        return self.rng.choice(
            [
                never(OnCell(cell)),
                never(OnCell(cell)),
                never(room),
                never(self.delivery()),
                never(self.door()),
                never(all_of([room, Holding(thing)])),
                always(implies(room, Holding(thing))),
                always(implies(room, eventually(self.place()))),
                eventually(self.goal()),
                Until(Not(room), self.goal()),
                AtMost(room, 1),
            ]
        )

    def free(self, depth):
        if not depth or self.rng.random() < 0.5:
            return Reach(self.goal())
        return self.rng.choice([InOrder, AnyOrder, Choice])((self.free(depth - 1), self.free(depth - 1)))

    def dictated(self):
        actions = ["FORWARD", "FORWARD", "LEFT", "RIGHT", "WAIT", "DROP", "OPEN", f"PICK {self.things[0]}"]
        steps = [*map(Do, actions), Now(Facing(self.rng.randrange(4))), Reach(TRUE)]
        return InOrder((self.free(0), *self.rng.choices(steps, k=2)))

    def scoped(self):
        inner = During(self.free(0), self.rule())
        return During(InOrder(tuple(self.rng.sample([inner, self.free(0)], 2))), self.rule())


# What is left of a constraint is a constraint, so the search below needs none of the planner's automata.


def settled(left, world, state):
    """All that may be left once a state has been seen, with no further action."""
    match left:
        case Reach(goal) | Now(goal):
            return {left, NOTHING} if holds(goal, world, state) else {left}
        case InOrder((first, *others)):
            rests = settled(first, world, state)
            later = settled(InOrder(tuple(others)), world, state) if NOTHING in rests else set()
            return later | {InOrder((rest, *others)) for rest in rests - {NOTHING}}
        case Choice(parts):
            return {rest for part in parts for rest in settled(part, world, state)}
        case AnyOrder((one, other)):
            pairs = ((a, b) for a in settled(one, world, state) for b in settled(other, world, state))
            return {b if a == NOTHING else a if b == NOTHING else AnyOrder((a, b)) for a, b in pairs}
        case During(body, rule):
            rests, rule = settled(body, world, state), remaining(rule, world, [state])
            ends = NOTHING in rests and holds(at_rest(rule), world, state)
            going = {During(rest, rule) for rest in rests - {NOTHING} if rule != any_of([])}
            return going | ({NOTHING} if ends else set())
    return {left}


THROUGH = Do("FORWARD, now that the door is open")


def after(left, action):
    """What is left after an action, or None if it is not allowed."""
    match left:
        case Reach() | AnyOrder():
            return left
        case Do("FORWARD") if action == "OPEN":
            return THROUGH
        case Do(wanted):
            return NOTHING if action == ("FORWARD" if left == THROUGH else wanted) else None
        case InOrder((first, *others)):
            return (rest := after(first, action)) and InOrder((rest, *others))
        case During(body, rule):
            return (rest := after(body, action)) and During(rest, rule)
    return None


def due(left):
    """The goals whose turn has come."""
    match left:
        case Reach(goal):
            return [goal]
        case InOrder((first, *_)):
            return due(first)
        case AnyOrder(parts):
            return [goal for part in parts for goal in due(part)]
        case During(body):
            return due(body)
    return []


def speaks_of(goals, thing, kinds=Holding | On | Within):
    return any(isinstance(fact, kinds) and fact.thing == thing for goal in goals for fact in facts_in(goal))


def is_plain(world, left, state, action, moved):
    """Whether an action moves only what is asked for or a key, each once, and does no step out of turn."""
    verb, _, name = action.partition(" ")
    now = due(left)
    later = [part.goal for part in walk(left) if isinstance(part, Reach) and part.goal not in now]
    if verb == "PICK":
        unlocks = any(name in world.things[door].keys for door in world.doors)
        means = speaks_of(now, name) or (unlocks and world.place(state.layout, name).holder)
        return means and name not in moved and Holding(name) not in later
    if verb == "DROP":
        return not speaks_of(later, state.layout.held) and Holding(None) not in later
    door = IsOpen(world.obstacle(state.layout, state.ahead))
    return door not in later and Not(door) not in later


def exhaustive_plan(world, start, constraint, plain, longest):
    """The first plan of at most `longest` actions; None if there is none, or if the states are too many."""
    picks = [f"PICK {name}" for name, thing in world.things.items() if thing.portable]
    actions = ["FORWARD", "LEFT", "RIGHT", "WAIT", "DROP", "OPEN", "CLOSE", *picks]
    # No thing is moved only so that the robot can stand at it, or pick it up, from another side.
    goals = [part.goal for part in walk(constraint) if isinstance(part, Reach)]
    idle = [pick for pick in picks if speaks_of(goals, pick.split()[1], At) or Do(pick) in walk(constraint)]
    seen = {(start, left, frozenset()): () for left in settled(constraint, world, start)}
    queue = deque(seen)
    while queue and len(seen) < MOST_STATES:
        state, left, moved = node = queue.popleft()
        if left == NOTHING:
            return seen[node]
        for action in actions if len(seen[node]) < longest else ():
            try:
                following = step(world, state, action)
            except IllegalAction:
                continue
            handles = following.layout is not state.layout
            if plain and handles and not is_plain(world, left, state, action, moved):
                continue
            if action in idle and due(left):
                continue
            carried = moved | {following.layout.held} - {None} if plain else moved
            for rest in settled(left_after, world, following) if (left_after := after(left, action)) else ():
                if (following, rest, carried) not in seen:
                    seen[following, rest, carried] = (*seen[node], action)
                    queue.append((following, rest, carried))
    return None


def problem(family, seed):
    rng = random.Random(f"{family} {seed}")
    portables, named = {
        "nested boxes": (["box", "box2", "mug"], ["box", "box2", "mug"]),
        "two keys": (["key", "key2", "mug"], ["mug"]),
        "clutter": (["ball", "book", "mug"], ["mug"]),
        "many doors": (["mug"], ["mug"]),
    }.get(family, (["key", "mug"], rng.choice([["mug"], ["mug", "key"]])))
    rows = DOORS if family == "many doors" else rng.choice([RING, ROOMS, CORRIDOR])
    world, rooms = random_world(
        rng, rows, portables, 0.6 if family == "two keys" else 0.25, 0.9 if family == "clutter" else 0.25
    )
    requests, start = Requests(rng, world, rooms, named), world.start
    if family == "in hand":
        start = start._replace(layout=world.with_held(start.layout, rng.choice(portables)))
    makers = {"dictated": requests.dictated, "scoped": requests.scoped, "orders": lambda: requests.free(2)}
    return world, start, makers.get(family, lambda: requests.free(1))()


FAMILIES = ["orders", "dictated", "scoped", "in hand", "nested boxes", "two keys", "clutter", "many doors"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("family", FAMILIES)
def test_against_an_exhaustive_search(family, seed):
    world, start, constraint = problem(family, seed)
    plan = solve(world, start, constraint)
    if isinstance(plan, Failure):
        assert exhaustive_plan(world, start, constraint, False, 1_000) is None
        return
    assert satisfies(world, start, plan.actions, constraint)
    if plan.shortest and plan.actions:
        assert exhaustive_plan(world, start, constraint, True, len(plan.actions) - 1) is None
