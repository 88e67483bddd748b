"""Everyday commands in the flat, judged by where things end up."""

import pytest

from wayword import Robot, WaywordError


def after(*turns, **options):
    robot = Robot(physics=False, **options)
    return robot, [robot.say(turn) for turn in turns][-1]


def room(robot, state=None):
    found = robot.world.grid.room_at((state or robot.state).cell)
    return found and found.name


def holder(robot, thing):
    return robot.world.place(robot.state.layout, thing).holder


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("lay the book on the table and the key on the counter", {"book": "table", "key": "counter"}),
        ("pick up both mugs and put them on the sofa", {"red_mug": "sofa", "blue_mug": "sofa"}),
        ("put the mug on the table on the shelf", {"red_mug": "shelf"}),
        ("put every mug in the basket except the red one", {"red_mug": "table", "blue_mug": "basket"}),
        ("the apple, put it in the box and take the box to the bed", {"apple": "box", "box": "bed"}),
        ("the key belongs on the nightstand", {"key": "nightstand"}),
        ("if the book is on the sofa, move it to the shelf", {"book": "shelf"}),
        ("unless the book is on the sofa, move it to the shelf", {"book": "sofa"}),
        ("go to a chair and then put the book on it", {"book": "white_chair"}),
    ],
)
def test_deliveries(text, places):
    robot, reply = after(text)
    assert reply.status == "done"
    assert {thing: holder(robot, thing) for thing in places} == places


@pytest.mark.parametrize(
    ("text", "rooms"),
    [
        ("go to the hallway, but first go to the kitchen", ["living room", "kitchen", "hallway"]),
        ("go to the ball, passing through the kitchen", ["living room", "kitchen", "hallway"]),
        ("before the hallway, visit the kitchen", ["living room", "kitchen", "hallway"]),
        ("go to the bedroom, no wait, the kitchen", ["living room", "kitchen"]),
        ("go to the room with the ball", ["living room", "hallway"]),
        ("visit the kitchen or the bedroom", ["living room", "kitchen"]),
    ],
)
def test_order_of_rooms(text, rooms):
    robot, reply = after(text)
    assert list(dict.fromkeys(filter(None, (room(robot, state) for state in reply.trace)))) == rooms


@pytest.mark.parametrize(
    ("text", "status", "named"),
    [
        ("fetch the mug", "ambiguous", "the red mug or the blue mug"),
        ("take the sofa", "impossible", "not portable"),
        ("carry the lamp to the kitchen", "impossible", "not portable"),
        ("pick up the nice book", "not_understood", "nice"),
        ("pick up the bug", "not_understood", "bug"),
        ("put all three mugs on the bed", "impossible", "there are 2"),
        ("pick up the book and the key", "impossible", "one thing"),
        ("go to the bedroom avoiding the hallway", "impossible", "the only way is through the hallway"),
        ("put the book on the lamp", "impossible", "lamp"),
        ("ve a la cocina", "not_understood", "do not know"),
        ("去厨房", "not_understood", "去厨房"),
        ("  ", "not_understood", "nothing"),
        ("go " * 151, "not_understood", "150 words"),
        ("turn left. " * 400, "not_understood", "4,000 characters"),
        ("turn left 101 times", "not_understood", "100 repetitions"),
        ("you opened the bedroom door", "not_understood", ""),
        ("the book is on the table", "answered", "not how I see it"),
        ("no go to the kitchen", "done", "keep to"),
        ("no stepping on the rug", "done", "keep to"),
    ],
)
def test_nothing_moves(text, status, named):
    robot, reply = after(text)
    assert (reply.status, reply.actions, robot.state) == (status, [], robot.world.start)
    assert named in reply.message


@pytest.mark.parametrize(
    ("turns", "answer"),
    [
        (["which room is the ball in?"], ["hallway"]),
        (["how many doors are shut?"], 2),
        (["are all the mugs in the kitchen?"], False),
        (["could you tell me where the apple is"], ["counter", "kitchen"]),
        (["can you get to the office without the key?"], False),
        (["how far is the kitchen?"], 7),
        (["get the book", "is it in the kitchen?", "go to the kitchen", "is the book in the kitchen?"], True),
        (
            ["are you in the kitchen?", "go forward until you are in the kitchen", "are you in the kitchen?"],
            True,
        ),
        (["take the book to the bed", "where is it?"], ["bed", "bedroom"]),
    ],
)
def test_answers(turns, answer):
    _, reply = after(*turns)
    assert (reply.status, reply.answer, reply.actions) == ("answered", answer, [])


@pytest.mark.parametrize(
    ("turns", "places"),
    [
        (["put the mug on the bed", "the one in the kitchen"], {"red_mug": "bed"}),
        (["put the mug on the bed", "both"], {"red_mug": "bed", "blue_mug": "bed"}),
        (["put the book", "on the table"], {"book": "table"}),
        (["put the green mug on the bed", "sorry, the blue one"], {"blue_mug": "bed"}),
        (["put the red mug on the bed", "no, the other one"], {"red_mug": "table", "blue_mug": "bed"}),
        (["put the book on the table", "and the key too"], {"book": "table", "key": "table"}),
        (["put the book on the table", "undo"], {"book": "sofa"}),
        (["what is on the counter?", "move it to the sofa"], {"apple": "sofa"}),
    ],
)
def test_dialogues(turns, places):
    robot, _ = after(*turns)
    assert {thing: holder(robot, thing) for thing in places} == places


def test_it_says_what_it_assumed_and_why_it_acted():
    assert 'I read "blu" as "blue"' in after("grab the blu mug")[1].message
    assert "the brown chair" in after("go to the kitchen", "go to the chair")[1].message
    assert "unlock the office door" in after("go to the office", "why did you take the key?")[1].message


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("turn left then " * 49 + "please turn left", 50),
        ("Turn left. " * 363 + "Wait.  ", 364),
        ("turn left 100 times", 100),
        ("Turn left. " + "Again. " * 40, 41),
    ],
    ids=["150 words", "4,000 characters", "100 repetitions", "again and again"],
)
def test_just_within_the_limits(text, length):
    assert len(after(text)[1].actions) == length


def test_the_limit_on_subgoals():
    five = "do this 100 times: go to the lamp, then the plant, then the sofa, then the shelf, then the table"
    assert after(five)[1].status == "done"
    assert "500 subgoals" in after(f"{five}, then the ball")[1].message


def test_it_asks_before_it_may_break_a_prohibition_that_it_did_not_understand():
    turns = ["the rug is not to be sullied", "go to the kitchen", "yes"]
    assert [after(*turns[:count])[1].status for count in (1, 2, 3)] == ["not_understood", "ambiguous", "done"]
    assert after(turns[0], "go to the lamp")[1].status == "done"


def test_plan_moves_and_remembers_nothing():
    robot = Robot(physics=False)
    assert len(robot.plan("go to the kitchen").actions) == 7
    robot.plan("never step on the rug")
    assert len(robot.say("go to the kitchen").actions) == 7


def test_the_simulated_robot_ends_where_the_plan_does():
    with Robot() as robot:
        reply = robot.say("bring the blue mug to the desk without stepping on the rug")
        assert holder(robot, "blue_mug") == "desk"
        assert robot.simulator.observe() == robot.state
    assert (len(reply.actions), reply.physics.collisions) == (75, 0)
    assert reply.physics.position_error_m < 0.03


@pytest.mark.parametrize("start", [(0, 0, "north"), (2, 2, "east"), (3, 3, "up"), (3, 3), (-1, 3, "east")])
def test_a_bad_start_is_refused(start):
    with pytest.raises(WaywordError):
        Robot(start=start)
