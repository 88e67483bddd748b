"""Temporal commands, from English to `ltl` and to where the robot goes."""

import random
import re
from itertools import groupby

import pytest

from wayword import Robot
from wayword.planner import satisfies
from wayword.world import load_world

ROOMS = ["lab", "den", "shed", "gym"]
ROW = """\
format: 1
map: |
  #############
  #ll.dd.ss.gg#
  #ll#dd#ss#gg#
  #.##.##.##.##
  #...........#
  #############
rooms: {l: lab, d: den, s: shed, g: gym}
robot: {at: [6, 4], facing: north}
"""


@pytest.fixture(scope="module")
def row(tmp_path_factory):
    """Four rooms in a row, each open to its neighbours and to a corridor that is in no room."""
    path = tmp_path_factory.mktemp("worlds") / "row.yaml"
    path.write_text(ROW)
    return load_world(path)


def rooms_along(reply):
    rooms = (reply.world.grid.room_at(state.cell) for state in reply.trace)
    return [room and room.name for room in rooms]


def visits(reply):
    return [room for room, _ in groupby(rooms_along(reply)) if room]


def true_of(ltl, trace):
    """Evaluate Spot's syntax on a trace whose last step lasts for ever, without the product's help."""
    tokens = re.findall(r"->|[a-z_]+|\S", ltl)[::-1]

    def until(hold, release, weak):
        truth, later = [], weak
        for held, released in zip(hold[::-1], release[::-1], strict=True):
            truth.append(later := released or (held and later))
        return truth[::-1]

    def operand():
        token = tokens.pop()
        if token == "(":
            return expression(), tokens.pop()
        if token not in ("!", "F", "G"):
            return [token in (place, "true") for place in trace], None
        inner = operand()[0]
        if token == "!":
            return [not x for x in inner], None
        return [(any if token == "F" else all)(inner[t:]) for t in range(len(trace))], None

    def expression():
        left = operand()[0]
        if not tokens or tokens[-1] == ")":
            return left
        operator, right = tokens.pop(), expression()
        if operator in "UW":
            return until(left, right, operator == "W")
        join = {"&": min, "|": max, "->": lambda a, b: b or not a}[operator]
        return list(map(join, left, right))

    return expression()[0]


@pytest.mark.parametrize(
    ("text", "ltl", "route"),
    [
        ("visit the gym and the lab in any order", "F gym & F lab", None),
        ("go to the gym, the lab or the den", "F(gym | lab | den)", ["den"]),
        ("go to the shed after the lab, and go to the lab after the gym", "F(gym & F(lab & F shed))", None),
        ("go to the den after the lab, then go back to the lab", "F(lab & F(den & F lab))", None),
        ("go to the gym before the den", "F(gym & F den) & (!den W gym)", None),
        ("go to the lab and only then go to the den", "F(lab & F den) & (!den W lab)", ["lab", "den"]),
        (
            "go to the gym avoiding the shed, then go to the shed",
            "F(gym & F shed) & (!shed W gym)",
            ["gym", "shed"],
        ),
        (
            "go to the den, then the lab, without revisiting any of them",
            "F(den & F lab) & (!lab W den) & (!den U (den U (!den U lab)))",
            ["den", "lab"],
        ),
        ("make at least two visits to the den", "F(den & F(!den & F den))", ["den", "den"]),
        ("never visit the den fewer than two times", "F(den & F(!den & F den))", ["den", "den"]),
        ("enter the gym once and only once", "F gym & (!gym W (gym W G !gym))", ["gym"]),
        ("go to the gym, but through the lab", "F(lab & F gym)", None),
        ("keep going to the lab and the gym", "G F lab & G F gym", None),
    ],
)
def test_an_itinerary_is_planned_and_printed(row, text, ltl, route):
    reply = Robot(row, physics=False).say(text)
    assert (reply.status, reply.ltl) == ("done", ltl)
    assert route in (None, visits(reply))


@pytest.mark.parametrize(
    ("text", "ltl"),
    [
        ("the lab and the gym are off limits", "G !lab & G !gym"),
        ("keep away from the gym until you have seen the lab", "!gym U lab"),
        ("you may only enter the gym after the lab", "!gym U lab"),
        ("limit your visits to the den to one", "!den W (den W G !den)"),
        ("once the lab is visited, the gym cannot be entered", "G(lab -> G !gym)"),
        ("you may go to the lab, but never go to the gym afterwards", "G(lab -> G !gym)"),
        ("every visit to the lab must be followed by a visit to the gym", "G(lab -> F gym)"),
        ("after the lab you have to go to the gym", "G(lab -> F gym)"),
        ("if you enter the lab, your next stop must be the gym", "G(lab -> X gym)"),
        ("you can only go to the gym right after the lab", "G(X gym -> lab)"),
        ("remain in the den until you see the gym", "den U gym"),
    ],
)
def test_a_rule_on_its_own_moves_nothing_and_stands(row, text, ltl):
    robot = Robot(row, physics=False)
    reply = robot.say(text)
    assert (reply.status, reply.ltl, reply.actions) == ("done", ltl, [])
    assert text.split()[-1] in robot.say("what are your rules?").message


@pytest.mark.parametrize(
    ("rule", "command", "route"),
    [
        ("if you enter the lab, go to the gym next", "go to the lab", ["lab", "gym"]),
        ("you can only go to the gym right after the lab", "go to the gym", ["lab", "gym"]),
        ("don't enter the den unless you have been to the lab", "go to the den", ["lab", "den"]),
    ],
)
def test_a_standing_order_shapes_later_plans(row, rule, command, route):
    robot = Robot(row, physics=False)
    robot.say(rule)
    assert visits(robot.say(command)) == route


@pytest.mark.parametrize(
    ("turns", "status"),
    [
        (["you may enter the kitchen only once", "go to the kitchen", "go to the sofa"], "impossible"),
        (["go to the kitchen and never go there again", "go to the sofa"], "impossible"),
        (["stay in the living room"], "impossible"),
        (["stay in the living room", "you can leave the living room"], "done"),
        (["only use the hallway"], "impossible"),
        (["avoid the kitchen and the bedroom", "you can enter the kitchen"], "done"),
        (["avoid the kitchen and the bedroom", "you can enter the bedroom"], "impossible"),
        (["stay out of the kitchen", "you can enter the kitchen once"], "done"),
        (["if you're carrying the book, don't enter the kitchen"], "done"),
    ],
)
def test_whether_the_kitchen_is_still_open(turns, status):
    robot = Robot("flat", physics=False)
    assert {robot.say(turn).status for turn in turns} == {"done"}
    assert robot.say("go to the kitchen").status == status


def test_a_rule_may_depend_on_what_is_held():
    robot = Robot("flat", physics=False)
    robot.say("if you're carrying the book, don't enter the kitchen")
    assert robot.say("take the book to the table").status == "impossible"


def test_what_is_only_suggested_gives_way():
    reply = Robot("flat", physics=False).say("go to the bedroom before the hallway")
    assert (reply.status, reply.ltl) == ("done", "F(bedroom & F hallway)")


def test_what_is_said_does_not_and_still_has_its_formula():
    reply = Robot("flat", physics=False).say("go to the bedroom and only then go to the hallway")
    assert (reply.status, reply.ltl) == ("impossible", "F(bedroom & F hallway) & (!hallway W bedroom)")


def test_a_flat_prohibition_is_not_read_as_not_yet(row):
    reply = Robot(row, physics=False, guess=True).say("Never enter the lab. Go to the gym, then the lab.")
    assert (reply.status, reply.actions) == ("impossible", [])


def test_only_spares_the_room_of_the_goal():
    reply = Robot("flat", physics=False).say("go to the bed only through the hallway")
    assert visits(reply) == ["living room", "hallway", "bedroom"]


def test_a_guess_keeps_the_rest_of_a_prohibition():
    robot = Robot("flat", physics=False, guess=True)
    reply = robot.say("go to the bedroom, avoiding the garden and the hallway")
    assert (reply.status, reply.actions) == ("impossible", [])


def test_a_ranking_of_rooms_is_a_round_only_as_a_guess(row):
    text = "don't enter the gym before the shed, and don't enter the shed before the den"
    assert Robot(row, physics=False).say(text).actions == []
    assert visits(Robot(row, physics=False, guess=True).say(text)) == ["den", "shed", "gym"]


def test_furniture_is_set_down_in_the_last_room(tmp_path):
    (path := tmp_path / "chair.yaml").write_text(
        ROW + "things: [{id: chair, kind: chair, traits: [portable], at: [1, 1]}]"
    )
    reply = Robot(path, physics=False).say("get the chair and go to the den")
    assert (reply.actions[-1], visits(reply)[-1]) == ("DROP", "den")


@pytest.mark.parametrize("text", ["visit the lab at most 101 times", "never enter the lab over 5000 times"])
def test_a_count_has_a_limit(row, text):
    reply = Robot(row, physics=False).say(text)
    assert (reply.status, reply.message) == ("not_understood", "That is over the limit of 100 repetitions.")


def test_a_count_holds_for_each_of_several_places(row):
    route = visits(Robot(row, physics=False).say("visit the lab and the gym at least twice"))
    assert (route.count("lab"), route.count("gym")) == (2, 2)
    assert sorted(visits(Robot(row, physics=False).say("visit every room exactly once"))) == sorted(ROOMS)


def random_itinerary(rng):
    def leg():
        a, b = (f"the {room}" for room in rng.sample(ROOMS, 2))
        plain = [f"go to {a}", f"visit {a} and {b} in any order", f"go to {a} or {b}", f"go to {a} via {b}"]
        timed = [f"go to {a} after {b}", f"go to {a} only after {b}", f"visit {a} at least twice"]
        return rng.choice([*plain, *timed, f"go to {a} avoiding {b}", f"go to {a} without entering {b}"])

    return ", then ".join(leg() for _ in range(rng.randint(1, 3)))


def test_ltl_is_true_of_the_plan_and_of_just_the_walks_that_meet_the_constraint(row):
    rng, robot = random.Random(0), Robot(row, physics=False)
    replies = [robot.plan(random_itinerary(rng)) for _ in range(60)]
    plans = [reply for reply in replies if reply.status == "done"]
    assert len(plans) > 45
    assert all(reply.ltl for reply in replies)
    agreed = 0
    for reply in plans:
        assert true_of(reply.ltl, rooms_along(reply)), reply.ltl
        for other in plans:  # each plan is a walk to try on every other constraint
            ends = range(len(other.actions) + 1)
            if satisfies(row, row.start, other.actions, reply.constraint):
                assert true_of(reply.ltl, rooms_along(other)), (reply.ltl, visits(other))
                agreed += 1
            elif true_of(reply.ltl, rooms_along(other)):  # it only walks on after it has finished
                assert any(satisfies(row, row.start, other.actions[:end], reply.constraint) for end in ends)
    assert agreed > len(plans)
