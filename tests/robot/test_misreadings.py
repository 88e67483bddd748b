"""Wordings with a tempting reading that would do the wrong thing."""

import pytest

from wayword import Robot
from wayword.parser.spelling import similar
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
        (["if there is a mug in the bedroom, put it on the bed"], {"blue_mug": "bed", "red_mug": "table"}),
        (
            ["put any striped bottles on the desk in the box"],
            {"striped_bottle": "box", "cracked_bottle": "box"},
        ),
        (
            ["put the bottles on the bed unless they are striped"],
            {"plain_bottle": "bed", "striped_bottle": "desk"},
        ),
        (["put a mug on the table and a mug on the counter"], {"red_mug": "table", "blue_mug": "counter"}),
        (["if all the bottles are striped, put them on the bed"], {"striped_bottle": "desk"}),
        (["put the apple on the bed after the book"], {"apple": "bed", "book": "bed"}),
        (["put the book on the table and then on the counter"], {"book": "counter"}),
        (["do not put the book on the shelf but on the table"], {"book": "table"}),
        (["take the apple off the counter and put the book there"], {"book": "counter"}),
        (["make sure the key is on the sofa and the book is on the shelf"], {"key": "sofa", "book": "shelf"}),
        (
            ["put the book on the bed", "put the key on the bed", "undo", "undo"],
            {"book": "sofa", "key": "shelf"},
        ),
        (["if there is no book on the shelf, put one there"], {"book": "shelf"}),
        (["put the unstriped bottle on the bed"], {"plain_bottle": "bed", "striped_bottle": "desk"}),
        (["put the book and the key in the box and take it to the kitchen"], {"book": "box", "key": "box"}),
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
        (["turn left, then right"], "stop"),
        (["do not go to the kitchen or the office, go to the hallway"], "go to the hallway"),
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


def test_a_thing_is_not_put_next_to_itself():
    robot, _ = after("put the apple on the table and the book next to it")
    assert holder(robot, "book") != "sofa"
    assert robot.say("is the book next to the apple").answer


def test_two_indefinites_are_two_things():
    robot, _ = after("put one mug on the sofa and one on the bed")
    assert {holder(robot, "red_mug"), holder(robot, "blue_mug")} == {"sofa", "bed"}


@pytest.mark.parametrize(
    "turns",
    [
        ["stay out of the office", "and the kitchen", "go to the kitchen"],
        ["stay out of the office", "sorry, I meant the kitchen", "go to the kitchen"],
        ["never step on the rug. turn left.", "go to the rug"],
        ["do not take the key into the hallway", "go to the office"],
        ["do not put the book on the table", "you can pick up the book", "put the book on the table"],
        ["do not open the bedroom door", "you can close the bedroom door", "go to the bed"],
        ["stay off the rug and out of the hallway", "go to the bedroom"],
        ["never put anything on the bed", "put the book on the bed"],
        ["keep the book on the sofa", "bring me the book"],
        ["leave the office door locked", "go to the office"],
    ],
)
def test_the_rule_still_stands(turns):
    assert after(*turns)[1].status == "impossible"


def test_what_already_lies_there_breaks_no_rule():
    assert after("do not put anything on the desk", "turn left")[1].actions == ["LEFT"]


@pytest.mark.parametrize("rule", ["whenever you open a door, close it", "always close doors behind you"])
def test_a_rule_about_any_door_is_kept_for_each(rule):
    robot, reply = after(rule, "go to the bed")
    assert reply.actions.count("OPEN") == reply.actions.count("CLOSE") == 1
    assert robot.say("are you at the bed").answer


@pytest.mark.parametrize(
    "text", ["get the red mug from the bedroom", "go to the sofa in the kitchen", "turn on the lamp"]
)
def test_what_is_not_so_is_refused(text):
    assert not after(text)[1].ok


def test_an_opposite_is_no_typo():
    assert similar("improper", ["proper"]) == []


@pytest.mark.parametrize(
    ("turns", "status"),
    [
        (["the apple instead", "no, the book"], "not_understood"),
        (["open the bedroom door", "now either box", "no, the bedroom"], "done"),
        (["move ahead by two cells, do the same with the book"], "done"),
    ],
)
def test_a_follow_up_never_leans_on_itself(turns, status):
    assert after(*turns)[1].status == status
