"""The workbench without a browser: the tests work its controls from the server's side."""

import socket
import sys
import threading
import time
from contextlib import ExitStack

import numpy as np
import pytest
import viser

from wayword import Robot, WaywordError
from wayword.grounding.scene import Scene
from wayword.sim.geometry import Area, cell_under, centre
from wayword.ui.workbench import Setup, Workbench, rival, serving
from wayword.ui.workbench.dragging import landing
from wayword.ui.workbench.examples import examples
from wayword.ui.workbench.heat import heat_of_reply
from wayword.ui.workbench.panel import BESIDE, DRIVES, FASTEST, OFF, SLOWEST
from wayword.world import Layout, Place, bundled_worlds, load_world

ODD = """
format: 1
map: |
  ######
  #aaaa#
  #aaaa#
  ######
rooms: {a: "<i>lab</i>"}
things:
  - {id: "a/<u>", kind: gizmo, traits: [portable], at: [4, 1]}
robot: {at: [1, 1], facing: east}
"""


@pytest.fixture
def start():
    with ExitStack() as stack:

        def started(**setup):
            server = stack.enter_context(serving("127.0.0.1", 0))
            bench = stack.enter_context(Workbench(server, Setup(**setup)))
            bench.panel.speed.value = FASTEST
            thread = threading.Thread(target=bench.run)
            thread.start()
            stack.callback(thread.join)
            stack.callback(bench.end)
            return bench

        yield started


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def shows(element, text):
    until(lambda: text in element.content)


def say(bench, text, reply=""):
    bench.panel.command.value = text
    bench.panel.form.submit()
    until(lambda: not bench.panel.command.value)
    shows(bench.panel.dialogue, reply)


def drag(bench, thing, cell):
    x, y = centre(cell)
    bench.display.stage.on_drag(thing, np.array([x, y, 9.0]), np.array([x, y, 5.0]), True)


def test_the_shapes_follow_the_physics_and_the_plan_is_drawn(start):
    bench = start()
    say(bench, "go to the kitchen without stepping on the rug", "I went to the kitchen")
    shows(bench.panel.robot, "Ready")
    assert cell_under(bench.display.stage.nodes["robot/base"].position) == bench.robot.state.cell == (6, 3)
    assert "ιx.kitchen(x)" in bench.panel.meaning.content
    assert cell_under(bench.display.marks.layers["planner"][0].points[-1, 1]) == (6, 3)
    painted = bench.display.marks.layers["forbidden"][0].image[::12, ::12, 3]
    assert {(x, y) for y, x in np.argwhere(painted)} == set(bench.robot.world.cells(Layout(), "rug"))


def test_a_command_waits_its_turn_and_stop_drops_it(start):
    bench = start()
    bench.panel.speed.value = SLOWEST
    say(bench, "go to the bedroom")
    shows(bench.panel.robot, "Moving")
    say(bench, "go to the office", "go to the office (waiting)")
    say(bench, "Stop!", "You told me to stop")
    assert "office" not in bench.panel.dialogue.content
    assert bench.robot.world.grid.room_at(bench.robot.state.cell).name == "living room"


def test_a_thing_dragged_into_the_way_makes_the_robot_plan_again(start):
    bench = start()
    bench.panel.speed.value = SLOWEST
    say(bench, "go to the kitchen")
    shows(bench.panel.robot, "Moving")
    drag(bench, "box", (9, 3))
    drag(bench, "ball", (0, 0))
    shows(bench.panel.dialogue, "is not floor")
    bench.panel.speed.value = FASTEST
    shows(bench.panel.dialogue, "planned again")
    assert (9, 3) not in [state.cell for state in bench.display.reply.trace]


def test_worlds_switch_while_the_robot_moves_and_a_broken_one_changes_nothing(start):
    bench = start(worlds=("flat", "missing.yaml"))
    say(bench, "put the red mug on the desk")
    bench.panel.world.value = "warehouse"
    shows(bench.panel.robot, "loading dock")
    bench.panel.world.value = "missing.yaml"
    shows(bench.panel.dialogue, "missing.yaml")
    assert bench.panel.world.value == bench.robot.world.name == "warehouse"


def test_packs_reload_from_the_page_and_from_files(start, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("format: 1\nsynonyms: {key: [wotsit]}\n")
    bench = start(packs=(file,))
    bench.panel.pack.value = "format: 1\nsynonyms: {book: [doodah]}\nname: typed"
    shows(bench.panel.pack_status, "mine, typed")
    file.write_text("format: 1\nsynonym: {}\n")
    shows(bench.panel.pack_status, "mine.yaml:2: unknown key")
    say(bench, "where is the wotsit?", "The key is on the shelf")
    say(bench, "where is the doodah?", "The book is on the sofa")


def test_names_from_a_world_stay_text(start, tmp_path):
    (tmp_path / "odd.yaml").write_text(ODD)
    bench = start(worlds=(str(tmp_path / "odd.yaml"),))
    say(bench, "pick up the gizmo", "I picked up")
    assert "PICK a/&lt;u&gt;" in bench.panel.meaning.content
    assert "&lt;i&gt;lab&lt;/i&gt;" in bench.panel.robot.content


def test_the_policy_is_judged_beside_the_planner_or_drives(start):
    pytest.importorskip("torch")
    bench = start()
    bench.panel.policy.value = BESIDE
    say(bench, "go to the sofa, then go to the lamp", "I went")
    assert "which meet the command" in bench.panel.attention.content
    assert bench.panel.attention.content.count(">lamp<") >= 2  # its attention shifted
    assert len(bench.display.marks.layers["policy"][0].points) > 3
    bench.panel.policy.value = DRIVES
    say(bench, "go to the plant")
    until(lambda: bench.robot.state.ahead == (8, 1))
    assert type(bench.robot.settings.agent).__name__ == "PolicyAgent"


def test_without_the_learn_extra_the_policy_says_what_to_install(start, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    rival._agent.cache_clear()
    bench = start()
    bench.panel.policy.value = BESIDE
    until(lambda: bench.panel.policy.value == OFF)
    say(bench, "turn left", "I turned left")
    assert ".[learn]" in bench.panel.attention.content


def test_a_spatial_word_of_the_command_becomes_a_heat_map():
    robot = Robot("flat", physics=False)
    scene = Scene(robot.language.atlas, robot.state)
    heat = heat_of_reply(scene, robot.plan("stand near the lamp"))
    degrees = heat.degrees(scene, Area(0, 0, 20, 15))
    assert heat.caption(scene) == "near(x, the lamp)"
    assert degrees[5, 17] > 0.75 > degrees[5, 14] > degrees[5, 2]
    assert heat_of_reply(scene, robot.plan("go to the lamp")) is None


@pytest.mark.parametrize(
    ("cell", "place"),
    [((2, 2), Place("table", (2, 2))), ((6, 12), Place("box", None)), ((4, 4), Place(None, (4, 4)))],
)
def test_a_dragged_thing_lands_on_what_is_under_the_pointer(cell, place):
    eye, spot = np.array([6.0, -12.0, 14.0]), np.array([*centre(cell), 0.2])
    assert landing(load_world("flat"), Layout(), "ball", eye, (eye + spot) / 2) == (cell, place)


@pytest.mark.parametrize("name", bundled_worlds())
def test_every_example_is_understood(name):
    robot = Robot(name, physics=False)
    statuses = {text: robot.plan(text).status for text in examples(name, robot.world)}
    assert set(statuses.values()) <= {"done", "answered", "ambiguous", "impossible"}, statuses


def test_a_port_in_use_is_refused_if_it_was_asked_for(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, error = cli("serve", "--port", taken.getsockname()[1])
    assert status == 2
    assert "in use" in error


def test_a_port_in_use_is_passed_over_by_default(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr("wayword.ui.workbench.server.FIRST_PORT", taken.getsockname()[1])
        with serving("127.0.0.1", None) as server:
            assert server.get_port() > taken.getsockname()[1]


def test_no_tunnel_is_opened_even_on_request(monkeypatch):
    monkeypatch.setattr(viser._viser, "ViserTunnel", lambda *_, **__: pytest.fail("it opened a tunnel"))
    with serving("127.0.0.1", 0) as server:
        assert server.request_share_url() is None


def test_a_bad_world_is_reported_at_the_start():
    with serving("127.0.0.1", 0) as server, pytest.raises(WaywordError, match="did you mean 'flat'"):
        Workbench(server, Setup(("flta",)))
