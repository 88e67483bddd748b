import pytest

from wayword import Robot
from wayword.world import Place

pytest.importorskip("pybullet")


@pytest.fixture
def robot():
    with Robot("flat") as robot:
        yield robot


def after(robot, actions, disturb):
    """Disturb the world once so many actions have been tried."""
    act, tried = robot.simulator.act, []

    def counted(action):
        state = act(action)
        tried.append(action)
        if len(tried) == actions:
            disturb()
        return state

    robot.simulator.act = counted


def room(robot):
    return robot.world.grid.room_at(robot.state.cell).name


def test_it_drives_round_a_box_that_is_put_in_its_way(robot):
    planned = robot.plan("go to the kitchen").actions
    after(robot, 1, lambda: robot.simulator.move_thing("box", Place(None, (10, 3))))
    reply = robot.say("go to the kitchen")
    assert (reply.status, room(robot), reply.physics.collisions) == ("done", "kitchen", 0)
    assert len(reply.actions) > len(planned)
    assert f"({len(reply.actions)} actions)" in reply.message
    assert "the box had moved" in reply.message


def test_it_keeps_its_progress_and_its_prohibitions(robot):
    def block():
        robot.simulator.move_thing("box", Place(None, (14, 6)))

    after(robot, 3, block)
    reply = robot.say("go to the sofa, then go to the hallway, without stepping on the rug")
    cells = [state.cell for state in reply.trace]
    assert (reply.status, room(robot)) == ("done", "hallway")
    assert not set(cells) & set(robot.world.cells(robot.state.layout, "rug"))
    assert sum(state.ahead == (13, 1) for state in reply.trace) == 1


def test_it_stops_and_says_why_when_a_door_is_locked(robot):
    after(robot, 2, lambda: robot.simulator.set_door("bedroom_door", "locked"))
    reply = robot.say("go to the bedroom")
    assert (reply.status, len(reply.driven), len(reply.trace)) == ("impossible", 2, 3)
    assert "stopped after 2 actions: the door was locked" in reply.message


def test_it_fetches_again_what_is_taken_from_its_gripper(robot):
    picked = robot.plan("bring me the book").actions.index("PICK book") + 1
    after(robot, picked, lambda: robot.simulator.move_thing("book", Place(None, (9, 1))))
    reply = robot.say("bring me the book")
    assert (reply.status, reply.actions.count("PICK book"), robot.state.layout.held) == ("done", 2, "book")


def test_it_gives_up_a_grasp_that_keeps_missing(robot):
    simulator, act = robot.simulator, robot.simulator.act

    def clumsy(action):
        if not action.startswith("PICK"):
            return act(action)
        simulator.trouble = "the gripper missed"
        return simulator.observe()

    simulator.act = clumsy
    reply = robot.say("pick up the book")
    assert reply.status == "error"
    assert reply.message.endswith("the gripper missed. I tried 3 times.")
    assert "PICK book" not in reply.driven


def test_a_counted_route_is_not_bent_round_an_obstacle(robot):
    after(robot, 1, lambda: robot.simulator.move_thing("box", Place(None, (10, 3))))
    reply = robot.say("go forward 4 steps")
    assert (reply.status, reply.actions, reply.driven) == ("impossible", [], ["FORWARD"])


def test_stop_ends_one_command_between_actions(robot):
    after(robot, 2, robot.stop)
    reply = robot.say("go to the kitchen")
    assert (reply.status, reply.driven, robot.state.cell) == ("gave_up", ["FORWARD"] * 2, (11, 3))
    assert robot.say("go to the kitchen").status == "done"


def test_a_change_between_commands_is_seen(robot):
    robot.simulator.move_thing("ball", Place(None, (12, 3)))
    assert robot.say("pick up the ball").actions == ["PICK ball"]
