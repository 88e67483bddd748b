import itertools
import random

import networkx as nx
import pytest

from wayword.documents import parse_document
from wayword.planner import Failure, GaveUp, Plan, satisfies, solve
from wayword.planner.constraints import AnyOrder, Choice, Do, During, InOrder, Reach
from wayword.planner.facts import At, Holding, In, IsOpen, On, OnCell, Region, Within
from wayword.planner.formulas import TRUE, AtMost, Next, Not, Until, always, eventually, implies, never
from wayword.world import IllegalAction, load_world, step
from wayword.world.world_file import read_world

FLAT = load_world("flat")


def world_of(rows, things, robot="[1, 1]", rooms="{}"):
    drawing = "".join(f"  {row}\n" for row in rows)
    text = f"map: |\n{drawing}rooms: {rooms}\nthings: {things}\nrobot: {{at: {robot}, facing: east}}"
    return read_world(parse_document(text, "test"))


def room(world, name):
    return In(Region(world.grid.room_mask(next(r for r in world.grid.rooms if r.name == name)), name))


def planned(world, constraint, start=None):
    plan = solve(world, start or world.start, constraint)
    assert isinstance(plan, Plan), plan
    assert satisfies(world, start or world.start, plan.actions, constraint)
    return plan


@pytest.mark.parametrize(
    ("constraint", "length"),
    [
        (Reach(room(FLAT, "kitchen")), 7),
        (Reach(room(FLAT, "office")), 23),
        (Reach(On("blue_mug", "desk")), 75),
        (Reach(Within("apple", room(FLAT, "bedroom").region)), 29),
        (During(Reach(room(FLAT, "kitchen")), never(At("rug"))), 15),
        (AnyOrder((Reach(On("red_mug", "counter")), Reach(On("blue_mug", "counter")))), 56),
        (Choice((Reach(Holding("ball")), Reach(Holding("book")))), 4),
        (InOrder((Do("FORWARD"), Do("LEFT"), Do("WAIT"))), 3),
    ],
)
def test_known_lengths(constraint, length):
    plan = planned(FLAT, constraint)
    assert (len(plan.actions), plan.shortest) == (length, True)


def test_steps_that_were_said_keep_their_order():
    plan = planned(FLAT, InOrder((Reach(room(FLAT, "kitchen")), Reach(Holding("book")))))
    assert plan.actions[-1] == "PICK book"
    plan = planned(FLAT, InOrder((Reach(room(FLAT, "kitchen")), Reach(On("book", "table")))))
    assert plan.actions.index("PICK book") < plan.steps[0][0]


def test_a_held_thing_is_set_down_to_fetch_a_key():
    start = FLAT.start._replace(layout=FLAT.with_held(FLAT.start.layout, "book"))
    assert planned(FLAT, Reach(On("book", "desk")), start).actions.count("PICK book") == 1


def test_only_what_blocks_the_way_is_cleared():
    things = "[{id: box, kind: box, at: [3, 1]}, {id: ball, kind: ball, at: [2, 2]}]"
    world = world_of(["#######", "#.....#", "#..#..#", "#######"], things)
    plan = planned(world, Reach(OnCell((5, 2))))
    assert [a for a in plan.actions if a.startswith("PICK")] == ["PICK box"]
    assert not plan.shortest


def test_failures_name_their_cause():
    rule = During(Reach(room(FLAT, "bedroom")), never(room(FLAT, "hallway")))
    assert solve(FLAT, FLAT.start, During(rule, never(At("rug")))).rules == (rule,)
    things = "[{id: door, kind: door, at: [2, 1], state: locked, key: key}, {id: key, kind: key, at: [4, 1]}]"
    world = world_of(["######", "#....#", "######"], things)
    assert solve(world, world.start, Reach(OnCell((3, 1)))) == Failure(Reach(OnCell((3, 1))), (), ("door",))


def test_running_out_of_time_is_not_impossibility():
    with pytest.raises(GaveUp):
        solve(FLAT, FLAT.start, Reach(On("blue_mug", "desk")), seconds=-1)


def test_many_goals_in_any_order_get_a_good_plan():
    cells = [(x, y) for x in range(1, 10) for y in (7, 8)]
    plan = planned(FLAT, AnyOrder(tuple(Reach(OnCell(cell)) for cell in cells)))
    assert not plan.shortest
    assert len(plan.actions) < 45


def test_the_checker_rejects_bad_plans():
    goal = During(Reach(room(FLAT, "kitchen")), never(At("rug")))
    assert not satisfies(FLAT, FLAT.start, ["FORWARD"] * 7, goal)
    assert not satisfies(FLAT, FLAT.start, planned(FLAT, goal).actions[:-1], goal)
    assert not satisfies(FLAT, FLAT.start, ["DROP"], Reach(TRUE))


def random_world(rng):
    rows = ["#######", "#aa#bb#", "#aa.bb#", "#.###.#", "#ccccc#", "#######"]
    spots = rng.sample([(1, 1), (2, 1), (4, 1), (5, 1), (3, 4)], 3)
    state = rng.choice(["open", "closed", "locked"])
    things = f"""[{{id: door, kind: door, at: [3, 2], state: {state}, key: key}},
      {{id: table, kind: table, at: {list(spots[0])}}}, {{id: key, kind: key, on: table}},
      {{id: shelf, kind: shelf, at: {list(spots[1])}}}, {{id: mug, kind: mug, on: shelf}},
      {{id: rug, kind: rug, at: {list(spots[2])}}}]"""
    return world_of(rows, things, rng.choice(["[1, 2]", "[5, 4]", "[1, 3]"]), "{a: a, b: b, c: c}")


def oracle(world, goals, forbidden):
    """Breadth-first over every state and action, with no pruning."""
    actions = ["FORWARD", "LEFT", "RIGHT", "PICK key", "PICK mug", "DROP", "OPEN", "CLOSE"]

    def advanced(state, done):
        while done < len(goals) and goals[done].holds(world, state):
            done += 1
        return state, done

    def successors(node):
        for action in actions:
            if action == "PICK mug" and node[1] and not isinstance(goals[0], IsOpen):
                continue  # what has been delivered stays delivered
            try:
                state = step(world, node[0], action)
            except IllegalAction:
                continue
            if not forbidden.holds(world, state):
                yield advanced(state, node[1])

    if forbidden.holds(world, world.start):
        return None
    depth = {advanced(world.start, 0): 0}
    for parent, node in itertools.chain(
        [(None, *depth)], nx.generic_bfs_edges(Endless(), *depth, successors)
    ):
        depth[node] = depth.get(parent, -1) + 1
        if node[1] == len(goals):
            return depth[node]
    return None


class Endless(nx.Graph):
    def __len__(self):
        return 10**9


@pytest.mark.parametrize("seed", range(40))
def test_plans_are_as_short_as_a_plain_search_finds(seed):
    rng = random.Random(seed)
    world = random_world(rng)
    places = [room(world, name) for name in "abc"] + [At("table"), At("shelf")]
    first = [Holding("mug"), On("mug", "table"), Within("mug", room(world, "c").region), IsOpen("door")]
    goals = [rng.choice(first + places), *rng.sample(places, rng.randint(0, 2))]
    forbidden = rng.choice([At("rug"), OnCell((5, 3)), OnCell((2, 4))])
    constraint = During(InOrder(tuple(map(Reach, goals))), never(forbidden))
    best = oracle(world, goals, forbidden)
    if best is None:
        assert isinstance(solve(world, world.start, constraint), Failure)
    else:
        assert len(planned(world, constraint).actions) == best


@pytest.mark.parametrize("seed", range(60))
def test_temporal_rules_agree_with_the_checker(seed):
    rng = random.Random(seed)
    world = world_of(["#######", "#a.b.c#", "#.....#", "#######"], "[]", "[2, 2]", "{a: a, b: b, c: c}")
    a, b, c = places = tuple(rng.sample([room(world, name) for name in "abc"], 3))
    rule = rng.choice(
        [
            Until(Not(a), b, weak=rng.random() < 0.5),
            always(implies(a, eventually(b))),
            always(implies(a, Next(b, places))),
            always(implies(Next(c, places), b)),
            always(implies(a, never(b))),
            AtMost(a, 1),
        ]
    )
    constraint = During(InOrder((*(Reach(p) for p in rng.choices([a, b, c], k=2)), Reach(TRUE))), rule)
    plan = solve(world, world.start, constraint)
    length = len(planned(world, constraint).actions) if isinstance(plan, Plan) else 7
    shorter = (
        p for n in range(min(length, 7)) for p in itertools.product(["FORWARD", "LEFT", "RIGHT"], repeat=n)
    )
    assert not any(satisfies(world, world.start, actions, constraint) for actions in shorter)
