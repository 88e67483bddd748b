"""The exports are solved here by a small interpreter; benchmarks/planner.py gives them to Fast Downward."""

import heapq
import itertools
import re
from dataclasses import dataclass

import pytest

from wayword.documents import parse_document
from wayword.errors import WaywordError
from wayword.interop.pddl import to_pddl
from wayword.planner import Plan, solve
from wayword.planner.constraints import AnyOrder, Choice, Do, During, InOrder, Now, Patrol, Reach
from wayword.planner.facts import At, Facing, Fact, Holding, In, IsOpen, On, OnCell, Region, Within
from wayword.planner.formulas import Not, Until, always, eventually, implies, never
from wayword.world import load_world
from wayword.world.world_file import read_world

WORLD = read_world(
    parse_document(
        """
map: |
  #######
  #.#.#.#
  #aa.bb#
  #aa####
  #######
rooms: {a: hall, b: den}
things:
  - {id: table, kind: table, at: [1, 1]}
  - {id: key, kind: key, on: table}
  - {id: "Odd (mug); 1", kind: mug, on: table}
  - {id: shelf, kind: shelf, at: [5, 1]}
  - {id: box, kind: box, at: [3, 1]}
  - {id: ball, kind: ball, in: box}
  - {id: door, kind: door, at: [4, 2], state: locked, key: key}
robot: {at: [1, 3], facing: east}
""",
        "test",
    )
)
MUG = "Odd (mug); 1"
HALL, DEN = (In(Region(WORLD.grid.room_mask(room), room.name)) for room in WORLD.grid.rooms)
CORNER, MIDDLE = OnCell((2, 3)), OnCell((3, 2))


def parsed(text):
    stack = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        else:
            item = tuple(stack.pop()) if token == ")" else token
            stack[-1].append(item)
    ((tree,),) = stack
    return tree


def typed(names):
    """From `a b - t c - u`, the pairs (a, t), (b, t), (c, u)."""
    groups = re.findall(r"(.+?) - (\S+)", " ".join(names))
    return [(name, kind) for group, kind in groups for name in group.split()]


class Interpreter:
    def __init__(self, task):
        self.parts = [*parsed(task.domain)[2:], *parsed(task.problem)[2:]]
        self.objects = [pair for key in (":constants", ":objects") for pair in typed(self.all(key)[0])]
        self.declared = {predicate[0] for predicate in self.all(":predicates")[0]}

    def all(self, key):
        return [part[1:] for part in self.parts if part[0] == key]

    def bindings(self, variables, known):
        free = [(name, kind) for name, kind in typed(variables) if name not in known]
        for values in itertools.product(*([o for o, of in self.objects if of == kind] for _, kind in free)):
            yield known | {name: value for (name, _), value in zip(free, values, strict=True)}

    def true(self, condition, state, known):
        head, *rest = condition
        if head in ("and", "or"):
            return (all if head == "and" else any)(self.true(part, state, known) for part in rest)
        if head == "not":
            return not self.true(rest[0], state, known)
        if head == "exists":
            outer = {name: value for name, value in known.items() if name not in rest[0]}
            return any(self.true(rest[1], state, inner) for inner in self.bindings(rest[0], outer))
        atom = tuple(known.get(word, word) for word in condition)
        if head == "lies":
            return self.true(self.all(":derived")[0][1], state, {"?t": atom[1], "?c": atom[2]})
        assert head == "=" or head in self.declared
        return atom[1] == atom[2] if head == "=" else atom in state

    def successors(self, state):
        robot = {atom[0]: atom[1] for atom in state if atom[0] in ("robot-at", "facing")}
        c, h = robot["robot-at"], robot["facing"]
        known = {"?c": c, "?h": h, "?n": next(atom[3] for atom in state if atom[:3] == ("ahead", c, h))}
        for _, _, variables, _, needs, _, effects in self.all(":action"):
            fixed = [
                need
                for need in (needs[1:] if needs[0] == "and" else [])
                if not re.search(r"\?[tbg]", str(need))
            ]
            if not self.true(("and", *fixed), state, known):
                continue
            for bound in self.bindings(variables, known):
                if self.true(needs, state, bound):
                    yield self.applied(effects[1:] if effects[0] == "and" else [effects], state, bound)

    def applied(self, effects, state, bound):
        cost, gone, new = 0, set(), set()
        for effect in effects:
            if effect[0] == "increase":
                cost += int(effect[2])
            else:
                atoms, atom = (gone, effect[1]) if effect[0] == "not" else (new, effect)
                atoms.add(tuple(bound.get(word, word) for word in atom))
        return cost, state - gone | new

    def cheapest(self):
        order, seen = itertools.count(), set()
        heap = [(0, next(order), frozenset(self.all(":init")[0]))]
        while heap:
            cost, _, state = heapq.heappop(heap)
            if self.true(self.all(":goal")[0][0], state, {}):
                return cost
            if state not in seen:
                seen.add(state)
                for extra, onward in self.successors(state):
                    heapq.heappush(heap, (cost + extra, next(order), onward))
        return None


CASES = {
    "locked door": Reach(DEN),
    "avoiding": During(Reach(MIDDLE), never(CORNER)),
    "impossible": During(Reach(DEN), never(MIDDLE)),
    "any order": AnyOrder((Reach(MIDDLE), Reach(At("table")), Reach(CORNER))),
    "choice": Choice((Reach(DEN), Reach(At("box")))),
    "a step waits its turn": InOrder((Reach(At("table")), Reach(MIDDLE), Reach(Holding(MUG)))),
    "dictated": InOrder((Do("LEFT"), Do("FORWARD"), Now(Facing(0)), Do("PICK key"), Do("WAIT"))),
    "until": During(Reach(CORNER), Until(Not(CORNER), MIDDLE)),
    "response": During(Reach(MIDDLE), always(implies(CORNER, eventually(At("table"))))),
    "shutting": InOrder((Reach(IsOpen("door")), Reach(Not(IsOpen("door"))))),
    "into a box": Reach(On(MUG, "box")),
    "in a carried box": InOrder((Reach(Within("box", HALL.region)), Now(Within("ball", HALL.region)))),
}


@pytest.mark.parametrize("name", CASES)
def test_the_cheapest_plan_is_as_long_as_ours(name):
    plan = solve(WORLD, WORLD.start, CASES[name])
    assert isinstance(plan, Plan) == (name != "impossible")
    length = len(plan.actions) if isinstance(plan, Plan) else None
    assert Interpreter(to_pddl(WORLD, WORLD.start, CASES[name])).cheapest() == length


def test_names_stay_names():
    domain = to_pddl(WORLD, WORLD.start, Reach(Holding(MUG))).domain
    assert "(holding t2-odd-mug-1)" in domain
    assert ";" not in domain


@dataclass(frozen=True)
class Happy(Fact):
    def holds(self, world, state):
        return True


@pytest.mark.parametrize(
    ("constraint", "name"),
    [
        (Patrol(Reach(HALL), (HALL,)), "an endless patrol"),
        (Reach(Happy(), "be happy"), "'be happy'"),
        (AnyOrder(tuple(Reach(OnCell((x, 7))) for x in range(1, 19))), "over 5,000 stages"),
    ],
)
def test_what_cannot_be_expressed_is_refused_by_name(constraint, name):
    flat = load_world("flat")
    with pytest.raises(WaywordError, match=name):
        to_pddl(flat, flat.start, constraint)
