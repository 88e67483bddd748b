"""Wordings with a tempting reading that would do the wrong thing."""

import pytest

from wayword import Robot
from wayword.planner import GaveUp
from wayword.world.generate import generate_world


def after(*turns):
    robot = Robot(physics=False)
    return robot, [robot.say(turn) for turn in turns][-1]


def holder(robot, thing):
    return robot.world.place(robot.state.layout, thing).holder


@pytest.mark.parametrize(
    ("turns", "places"),
    [
        (["put the book on the table", "no put it back"], {"book": "sofa"}),
        (["put the ball in the box", "not the box, the basket"], {"ball": "basket", "box": None}),
        (
            ["put the book and the key on the bed and the table respectively"],
            {"book": "bed", "key": "table"},
        ),
        (
            ["move the bottles on the desk, other than the cracked one, to the bed"],
            {"plain_bottle": "bed", "cracked_bottle": "desk"},
        ),
        (
            ["take everything off the desk and put it on the bed but leave the cracked bottle"],
            {"plain_bottle": "bed", "cracked_bottle": "desk"},
        ),
        (["if the ball is not in the box, put it there"], {"ball": "box"}),
        (["if you see a ball in the hall, put it in the basket"], {"ball": "basket"}),
        (["if you can put the book on the bed, do it"], {"book": "bed"}),
        (["put the book on the table", "the one in the bedroom"], {"book": "table"}),
    ],
)
def test_where_things_end_up(turns, places):
    robot, _ = after(*turns)
    assert {thing: holder(robot, thing) for thing in places} == places


def test_the_other_is_not_the_one_that_was_chosen():
    robot, _ = after("put one mug on the sofa and the other on the bed")
    assert {holder(robot, "red_mug"), holder(robot, "blue_mug")} == {"sofa", "bed"}


def test_a_later_first_comes_first():
    _, reply = after("put the book on the shelf. put the apple on the table first")
    assert [action for action in reply.actions if " " in action] == ["PICK apple", "PICK book"]


def test_a_bare_no_forbids_at_first_and_is_asked_about_later():
    robot, _ = after("no go to the kitchen")
    assert len(robot.memory.orders) == 1
    robot, reply = after("turn left", "no go to the kitchen")
    assert (reply.status, robot.memory.orders) == ("ambiguous", ())


def test_a_topic_that_nothing_takes_up_is_refused():
    assert after("pick up the book", "the lamp, put it down")[1].status == "not_understood"


@pytest.mark.parametrize("retraction", ["forget that rule", "never mind", "I take that back"])
def test_only_the_last_rule_is_taken_back(retraction):
    robot, _ = after("never step on the rug", "never enter the bedroom", retraction)
    assert [rule.text for rule in robot.memory.orders] == ["never step on the rug"]


@pytest.mark.parametrize(
    ("turns", "answer"),
    [
        (["apple on the table?"], False),
        (["how many things are on the chairs"], 0),
        (["how many mugs are in the rooms"], 2),
        (["are there more than two bottles"], True),
        (["are there fewer than two mugs"], False),
        (["are there more mugs than bottles"], False),
        (["which bottles have no stripes"], ["plain_bottle"]),
        (["where is the red mug", "and the blue one?"], ["nightstand", "bedroom"]),
        (["do not touch the book, just tell me where it is"], ["sofa", "living room"]),
    ],
)
def test_questions_move_nothing(turns, answer):
    _, reply = after(*turns)
    assert (reply.status, reply.answer) == ("answered", answer)


def test_a_debt_is_paid_on_the_way_if_it_can_be():
    robot, _ = after("whenever you enter the kitchen, visit the lamp", "go to the table, then the plant")
    assert robot.say("are you at the plant").answer


@pytest.mark.parametrize("text", ["mugs near a table", "rooms with a lamp", "mugs on a table"])
def test_crowds_are_counted_as_pairs_would_be(text, monkeypatch):
    def count():
        world = generate_world(60, 60, 1, things=400)
        return Robot(world, physics=False).plan(f"count {text}").answer

    together = count()
    monkeypatch.setattr("wayword.grounding.crowds._CROWD", 10**6)
    assert together == count() > 0


@pytest.mark.parametrize(
    ("turns", "same_as"),
    [
        (["go to the chair next to the lamp"], "go to the white chair"),
        (["turn left", "no, the other way"], "turn right"),
        (["turn left", "no, right"], "turn right"),
        (["turn left, oops, right"], "turn right"),
        (["please stop walking on the rug"], "stop"),
        (["only go in the kitchen when you are holding the book"], "stop"),
        (["how many mugs are in the bedroom?", "and in the office?"], "stop"),
        (["open the bedroom door and close it back up"], "go to the bedroom door"),
        (["go to the middle of the rug"], "go forward 3 steps"),
    ],
)
def test_where_the_robot_ends_up(turns, same_as):
    assert after(*turns)[0].state[:2] == after(same_as)[0].state[:2]


def test_a_place_with_a_pronoun_is_quoted_as_it_was_said():
    _, reply = after("put the red mug on the shelf, then put the apple next to it")
    assert "then put the apple next to it (" in reply.message


def test_running_out_of_time_in_a_maze_is_not_impossible(tmp_path, monkeypatch):
    def too_slow(*arguments, **options):
        raise GaveUp

    path = tmp_path / "maze.yaml"
    path.write_text(
        "format: 1\nmap: |\n  #######\n  #.....#\n  #####.#\n  #.....#\n  #######\n"
        "things: [{id: piano, kind: piano, at: [1, 3]}]\nrobot: {at: [1, 1], facing: east}\n"
    )
    monkeypatch.setattr("wayword.grounding.draft.solve", too_slow)
    assert Robot(path, physics=False).plan("go to the piano").status == "gave_up"
