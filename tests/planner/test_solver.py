import itertools
import random

import pytest

from wayword.documents import parse_document
from wayword.planner import Failure, GaveUp, Plan, satisfies, solve
from wayword.planner.constraints import AnyOrder, Choice, Do, During, InOrder, Reach
from wayword.planner.facts import At, Facing, Holding, In, On, OnCell, Region, Within
from wayword.planner.formulas import (
    TRUE,
    AtMost,
    Next,
    Not,
    Until,
    all_of,
    always,
    eventually,
    implies,
    never,
)
from wayword.planner.search import Search
from wayword.world import Layout, Place, load_world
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


def holding(world, held):
    return world.start._replace(layout=world.with_held(world.start.layout, held))


def test_a_held_thing_is_set_down_to_fetch_a_key():
    plan = planned(FLAT, Reach(On("book", "desk")), holding(FLAT, "book"))
    assert (len(plan.actions), plan.shortest) == (45, False)


def test_a_thing_left_in_the_way_earlier_is_cleared():
    world = world_of(["######", "#....#", "#.####", "######"], "[{id: ball, kind: ball, at: [1, 2]}]")
    start = world.start._replace(layout=world.with_place(world.start.layout, "ball", Place(None, (2, 1))))
    assert "PICK ball" in planned(world, Reach(OnCell((4, 1))), start).actions


@pytest.mark.parametrize(
    ("constraint", "length"),
    [
        (Reach(all_of([On("red_mug", "sofa"), On("apple", "sofa")])), 50),
        (Reach(Not(On("book", "sofa"))), 4),
        (InOrder((Reach(At("book")), Do("PICK book"), Do("DROP"))), 5),
        (During(Reach(room(FLAT, "kitchen")), always(implies(room(FLAT, "kitchen"), Holding("book")))), 14),
    ],
)
def test_things_are_handled_for_any_goal_or_rule(constraint, length):
    plan = planned(FLAT, constraint)
    assert (len(plan.actions), plan.shortest) == (length, True)


def test_a_thing_is_not_set_down_where_a_rule_forbids_it():
    rule = never(Within("book", room(FLAT, "living room").region))
    plan = planned(FLAT, During(Reach(Holding(None)), rule), holding(FLAT, "book"))
    assert len(plan.actions) > 1


def test_a_box_is_taken_off_a_table_to_be_filled():
    things = """[{id: table, kind: table, at: [3, 1]}, {id: box, kind: box, on: table},
      {id: ball, kind: ball, on: table}]"""
    world = world_of(["#####", "#...#", "#...#", "#####"], things)
    picks = [action for action in planned(world, Reach(On("ball", "box"))).actions if "PICK" in action]
    assert picks == ["PICK box", "PICK ball"]


PORTABLE = [name for name, thing in FLAT.things.items() if thing.portable]
FREE = [(x, y) for x in range(1, 19) for y in (3, 5, 7) if FLAT.why_not_stand(Layout(), (x, y)) is None]


@pytest.mark.parametrize(
    ("constraint", "shortest"),
    [
        (InOrder(tuple(Reach(OnCell(cell)) for cell in random.Random(0).choices(FREE, k=500))), True),
        (AnyOrder(tuple(Reach(OnCell(cell)) for cell in random.Random(0).choices(FREE, k=500))), False),
        (InOrder((Reach(On("apple", "sofa")), Reach(On("apple", "table"))) * 100), True),
        (AnyOrder(tuple(Reach(Within(name, room(FLAT, "kitchen").region)) for name in PORTABLE)), False),
    ],
    ids=["500 in order", "500 in any order", "100 repetitions", "10 things to a room"],
)
def test_the_largest_requests_are_met(constraint, shortest):
    assert planned(FLAT, constraint).shortest == shortest


def test_occasions_are_counted_up_to_the_limit():
    kitchen = room(FLAT, "kitchen")
    rounds = InOrder((Reach(kitchen), Reach(room(FLAT, "hallway"))) * 100)
    planned(FLAT, During(rounds, AtMost(kitchen, 100)))
    assert solve(FLAT, FLAT.start, During(InOrder(rounds.parts[:10]), AtMost(kitchen, 4))).rules


def test_one_impossible_goal_among_many_is_named():
    goals = AnyOrder(tuple(Reach(On(name, "table")) for name in PORTABLE))
    rule = During(goals, never(room(FLAT, "bedroom")))
    assert solve(FLAT, FLAT.start, rule) == Failure(Reach(On("blue_mug", "table")), (rule,))


def test_a_door_is_paid_for_once_however_many_there_are():
    doors = ", ".join(f"{{id: door{x}, kind: door, at: [{x}, 1], state: closed}}" for x in range(2, 18, 2))
    world = world_of(["#" * 19, f"#{'.' * 17}#", "#" * 19], f"[{doors}]")
    plan = planned(world, InOrder((Reach(OnCell((17, 1))), Reach(OnCell((1, 1))))))
    assert (len(plan.actions), plan.actions.count("OPEN"), plan.shortest) == (16 + 8 + 2 + 16, 8, True)


def test_an_impossible_choice_names_a_step():
    choice = Choice((Reach(OnCell((0, 0))), Reach(Holding("sofa"))))
    assert solve(FLAT, FLAT.start, choice).step in choice.parts


def locked_rooms(count, together=False):
    """Rooms in a row, with the far corner as a goal. Each key lies before its door, or all on one table."""
    rows = ["#" + "#".join(["....."] * (count + 1))] * 5
    rows[2] = "#" + "." * (6 * count + 5)
    things = ["{id: table, kind: table, at: [1, 5]}"]
    for i in range(count):
        place = "on: table" if together else f"at: [{6 * i + 2}, 1]"
        things.append(f"{{id: key{i}, kind: key, {place}}}")
        things.append(f"{{id: door{i}, kind: door, at: [{6 * i + 6}, 3], state: locked, key: key{i}}}")
    return world_of(["#", *rows], f"[{', '.join(things)}]", "[2, 3]"), Reach(OnCell((6 * count + 5, 5)))


def test_each_of_many_keys_is_left_out_of_the_way():
    world, goal = locked_rooms(12)
    actions = planned(world, goal).actions
    assert [action for action in actions if "PICK" in action] == [f"PICK key{i}" for i in range(12)]
    assert actions.count("DROP") == 11


def test_keys_that_lie_together_are_fetched_one_at_a_time():
    plan = planned(*locked_rooms(15, together=True))
    assert (plan.shortest, plan.actions.count("DROP")) == (True, 14)


def test_the_robot_turns_aside_to_drop_a_key_only_where_the_rules_allow():
    world, goal = locked_rooms(3)
    before_keys = In(Region(world.grid.mask([(8, 2), (14, 2)])))
    planned(world, During(goal, never(all_of([before_keys, Facing(1)]))))


def test_a_plan_that_was_found_outlives_the_time_limit(monkeypatch):
    world, goal = locked_rooms(3)
    run = Search.run

    def only_with_swaps(search, start):
        if not search.events.liberties.swaps:
            raise GaveUp
        return run(search, start)

    monkeypatch.setattr(Search, "run", only_with_swaps)
    assert not planned(world, goal).shortest
