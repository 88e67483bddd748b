import json
from dataclasses import replace

import pytest

from wayword import Robot
from wayword.errors import WaywordError
from wayword.robot import belief
from wayword.robot.pipeline import Planner
from wayword.world import Place, load_world, replay

FLAT = load_world("flat")


def explorer(world=FLAT, **options):
    return Robot(world, explore=True, physics=False, **options)


def cells(reply):
    return {state.cell for state in reply.trace}


def rooms(reply):
    return {room.name for cell in cells(reply) if (room := FLAT.grid.room_at(cell))}


def test_it_searches_and_lists_what_it_really_did():
    reply = explorer().say("pick up the blue mug")
    assert reply.status == "done"
    assert replay(FLAT, FLAT.start, reply.actions) == reply.trace
    assert reply.trace[-1].layout.held == "blue_mug"
    assert reply.message.startswith(f"I picked up the blue mug ({len(reply.actions)} actions)")


def test_what_it_has_not_seen_cannot_steer_it():
    moved = replace(FLAT, places={**FLAT.places, "blue_mug": Place(None, (11, 11))})
    here, there = (explorer(world).say("find the blue mug").actions for world in (FLAT, moved))
    door = here.index("OPEN") + 1
    assert here[:door] == there[:door]
    assert here != there


def test_it_remembers_what_it_has_seen():
    robot = explorer()
    assert robot.say("where is the bed?").message == "I have not seen the bed."
    robot.say("find it")
    assert robot.say("where is the bed?").answer == ["bedroom"]


def test_it_fetches_a_key_to_search_behind_a_locked_door():
    reply = explorer().say("find the desk")
    assert (reply.status, "PICK key" in reply.actions, "office" in rooms(reply)) == ("done", True, True)


@pytest.mark.parametrize(
    "turns",
    [["find the sofa without stepping on the rug"], ["never step on the rug", "find the sofa"]],
)
def test_a_prohibition_takes_hold_of_a_thing_that_is_seen_later(turns):
    robot = explorer(start=(1, 1, "south"))
    assert "rug" not in robot.explorer.belief.world.things
    reply = [robot.say(turn) for turn in turns][-1]
    assert reply.status == "done"
    assert not cells(reply) & set(FLAT.cells(FLAT.start.layout, "rug"))


def test_an_order_about_an_unseen_room_ends_a_search_until_it_is_lifted():
    robot = explorer()
    robot.say("never enter the bedroom")
    robot.say("never enter the office")
    reply = robot.say("go to the basket")
    assert reply.status == "impossible"
    assert not rooms(reply) & {"bedroom", "office"}
    robot.say("you may enter the bedroom")
    assert robot.say("go to the basket").status == "done"
    assert robot.say("go to the office").status == "impossible"


def test_lifting_one_order_about_the_unseen_leaves_the_others():
    robot = explorer()
    for turn in "never enter the bedroom", "never enter the office", "you may enter the bedroom":
        robot.say(turn)
    assert {rule.text for rule in robot.memory.orders} == {"never enter the office"}


def test_it_looks_everywhere_before_it_says_that_there_is_none():
    reply = explorer().say("find the red bottle")
    assert reply.status == "impossible"
    assert reply.message.endswith("I could not find the red bottle anywhere.")
    assert "office" in rooms(reply)


def test_steps_before_a_search_come_first_and_are_done_once():
    reply = explorer().say("turn left, go forward 2 steps, then find the bed, then turn around")
    assert reply.status == "done"
    assert reply.actions[:3] == ["LEFT", "FORWARD", "FORWARD"]
    assert reply.trace[-3].ahead in FLAT.cells(FLAT.start.layout, "bed")


def test_every_includes_what_is_not_yet_seen():
    layout = explorer().say("put every mug in the basket").trace[-1].layout
    assert [FLAT.place(layout, mug).holder for mug in ("red_mug", "blue_mug")] == ["basket"] * 2


def test_a_condition_on_the_unseen_is_checked():
    reply = explorer().say("if there is a mug in the bedroom, pick up the book")
    assert reply.trace[-1].layout.held == "book"


def test_a_taught_word_can_name_what_is_not_yet_seen():
    robot = explorer()
    robot.say('"bunk" means bed')
    assert robot.say("find the bunk").trace[-1].ahead in FLAT.cells(FLAT.start.layout, "bed")


def test_a_question_about_a_way_moves_nothing():
    reply = explorer().say("how many steps would it take to go to the sofa?")
    assert (reply.status, reply.answer, reply.driven) == ("answered", 2, [])


@pytest.mark.parametrize(
    ("text", "thing", "room"),
    [
        ("find the apple and put it on the sofa", "apple", "living room"),
        ("put the book north of the table", "book", "kitchen"),
        ("move the box out of the bedroom", "box", "hallway"),
        ("don't carry the red mug over the rug while taking it to the sofa", "red_mug", "living room"),
        ("put every mug but the red one in the kitchen", "blue_mug", "kitchen"),
    ],
)
def test_what_is_unseen_is_not_mistaken_for_something_else(text, thing, room):
    reply = explorer().say(text)
    layout = reply.trace[-1].layout
    assert reply.status == "done"
    assert thing in layout.places
    assert room in [x.name for x in FLAT.rooms_of(layout, thing)]


def test_plan_moves_nothing():
    robot = explorer()
    reply = robot.plan("find the bed")
    assert reply.message.startswith("I would have to search")
    assert robot.state == FLAT.start
    assert "bed" not in robot.explorer.belief.world.things


def test_it_searches_again_for_a_thing_that_has_gone():
    pytest.importorskip("pybullet")
    with Robot(FLAT, explore=True) as robot:
        robot.say("go to the kitchen")
        robot.simulator.move_thing("book", Place(None, (17, 7)))
        reply = robot.say("pick up the book")
    assert (reply.status, reply.trace[-1].layout.held, reply.physics.collisions) == ("done", "book", 0)
    assert "the book had moved" in reply.message


def test_only_the_planner_explores():
    with pytest.raises(WaywordError, match="only the planner"):
        explorer(agent=Planner())


def test_batch_explores(cli, tmp_path):
    (file := tmp_path / "requests.jsonl").write_text('{"text": "where is the bed?"}')
    assert json.loads(cli("batch", file, "--explore")[1])["message"] == "I have not seen the bed."


def test_it_looks_once_from_each_state(monkeypatch):
    looks, in_sight = [], belief.in_sight
    monkeypatch.setattr(
        belief, "in_sight", lambda world, state: looks.append(state) or in_sight(world, state)
    )
    reply = Robot("flat", explore=True, physics=False).say("go to the bed")
    assert reply.status == "done" and looks == reply.trace
