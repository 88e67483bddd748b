"""Model-written directions in the bundled `hallways`, where the robot starts at (0, 2) facing east.

   0 1 2 3 4 5 6
0  +-+-L-+-+        brick along row 0, blue along 2, grass along 4, concrete along 5
1  +   +   + +      wood down column 0, flowers down 2, concrete down 4, gravel down 5, yellow down 6
2  >-+-+-+-E-+-+
3  S   +     + +    Lamp, Easel, Sofa, Chair, Hatrack, Barstool
4      C-+-+-H-+
5  B-+-+       L
"""

import pytest

from wayword import Robot
from wayword.world import HEADINGS


def plan(text, start=None, guess=False):
    return Robot("hallways", start=start, guess=guess, physics=False).plan(text)


def end(reply):
    assert reply.status == "done", reply.message
    cell, heading, _ = reply.trace[-1]
    return (*cell, HEADINGS[heading])


@pytest.mark.parametrize("guess", [False, True])
@pytest.mark.parametrize(
    ("text", "pose"),
    [
        ("head to the end of the hall", (6, 2, "east")),
        ("down the blue hall until it ends", (6, 2, "east")),
        ("keep going until you can't go any further", (6, 2, "east")),
        ("walk until you have to turn", (6, 2, "east")),
        ("take the second left", (4, 2, "north")),
        ("take your last left", (5, 2, "north")),
        ("take the second hall on your right", (5, 2, "south")),
        ("hang a sharp right onto the gravel", (5, 2, "south")),
        ("turn left at the easel", (4, 2, "north")),
        ("go to the second to last intersection", (5, 2, "east")),
        ("stop one block short of the easel", (3, 2, "east")),
        ("go one segment past the easel", (5, 2, "east")),
        ("stop where the blue and yellow halls meet", (6, 2, "east")),
        ("follow this hall until it crosses the flowered hall", (2, 2, "east")),
        ("go until you can look to the right and see a hat rack", (5, 2, "east")),
        ("put your back to the sofa", (0, 2, "north")),
        ("rotate so that the wall is on your left", (0, 2, "north")),
        ("face the longer end of the wooden hall", (0, 2, "north")),
        ("make a right at the flowers until you reach a chair", (2, 4, "south")),
        ("the goal is where the blue and flowered halls meet", (2, 2, "east")),
        ("turn left. follow the hall around until you reach the lamp", (2, 0, "east")),
        ("go to the easel, turn left, then go to the corner. this is position 4", (4, 0, "north")),
    ],
)
def test_constructions(text, pose, guess):
    assert end(plan(text, guess=guess)) == pose


@pytest.mark.parametrize("guess", [False, True])
@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("turn left", "L"),
        ("turn right", "R"),
        ("turn around", "RR"),
        ("go forward 3 steps", "FFF"),
        ("go forward 2 steps. turn left.", "FFL"),
        ("go forward 2 steps. turn around. go forward 2 steps.", "FFRRFF"),
        ("go forward one step then turn left", "FL"),
    ],
)
def test_literal_commands_do_just_what_they_say(text, actions, guess):
    assert "".join(action[0] for action in plan(text, guess=guess).actions) == actions


def test_a_later_remark_settles_an_earlier_clause():
    assert end(plan("Go down the hall. There is an easel here.", guess=True))[:2] == (4, 2)
    assert end(plan("Go down the hall. This intersection has gravel to each side.", guess=True))[:2] == (5, 2)


def test_guessing_supplies_a_turn_and_says_so():
    text = "Go forward two steps. You should be at a corner."
    assert not plan(text, (0, 2, "west")).ok
    reply = plan(text, (0, 2, "west"), guess=True)
    assert end(reply) == (0, 0, "north")
    assert "did not fit" in reply.message


def test_a_goal_out_of_sight_is_settled_by_what_follows():
    text = "The goal is at a lamp. The floor there is yellow."
    assert end(plan(text, guess=True))[:2] == (6, 5)
    assert end(plan("The goal is at a lamp.", guess=True))[:2] == (2, 0)


def test_steps_go_down_the_hall_just_mentioned():
    assert end(plan("Walk to the yellow hall. Then one more step.", guess=True))[:2] == (6, 3)


def test_a_last_branch_is_not_walked_without_guessing():
    assert end(plan("Go to the easel. Take a left.")) == (4, 2, "north")


def test_what_does_not_fit_is_refused_by_name():
    reply = plan("go forward two steps to the easel")
    assert (reply.status, reply.actions) == ("impossible", [])
    assert "easel" in reply.message


@pytest.mark.parametrize(
    "text",
    [
        "go to the hatrack, avoiding the easel",
        "never step on the easel. head to the end of the hall.",
        "head to the end of the hall. do not go to the easel.",
        "go forward five steps without passing through the easel",
        "you should not cross the easel. head to the end of the hall.",
        "um the blue hall thing all the way, don't touch the easel",
    ],
)
def test_guessing_breaks_no_prohibition(text):
    assert (4, 2) not in [state.cell for state in plan(text, guess=True).trace]


def test_a_prohibition_makes_a_detour():
    reply = plan("go to the hatrack, avoiding the easel", guess=True)
    assert end(reply)[:2] == (5, 4)
