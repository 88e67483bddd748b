import gc
import math
import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from wayword.errors import WaywordError
from wayword.sim import PhysicsReport, Simulator, bullet, handling, rover
from wayword.sim.geometry import cell_under
from wayword.sim.trials import random_actions, random_start, random_world
from wayword.world import NOWHERE, Grid, Layout, Place, State, Thing, World, bundled_worlds, load_world, step

FLAT = load_world("flat")
NORTH, EAST, SOUTH, WEST = range(4)
AT_THE_BALL = State((9, 8), EAST)
AT_THE_BEDROOM_DOOR = State((4, 8), SOUTH)


@pytest.fixture
def build(tmp_path):
    def world(rows, things, robot="{at: [0, 0], facing: east}", more=""):
        lines = ["map: |", *(f"  {row}" for row in rows), "things:", *(f"  - {thing}" for thing in things)]
        (tmp_path / "world.yaml").write_text("\n".join([*lines, f"robot: {robot}", more]))
        return load_world(tmp_path / "world.yaml")

    return world


def drive(sim, state, actions):
    """Each action must end where the rules say, and the whole must be clean."""
    for action in actions:
        state = step(sim.world, state, action)
        assert (sim.act(action), sim.trouble) == (state, None)
    report = sim.take_report()
    assert report.collisions == 0
    assert 0 < report.position_error_m < 0.01
    return state


def check(world, actions, start=None):
    with Simulator(world, start or world.start) as sim:
        assert sim.observe() == (start or world.start)
        return drive(sim, start or world.start, actions)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", bundled_worlds())
def test_random_actions_in_a_bundled_world(name, seed):
    world, rng = load_world(name), Random(seed)
    start = random_start(world, rng)
    check(world, random_actions(world, start, rng, 15), start)


@pytest.mark.parametrize("seed", range(15))
def test_random_actions_in_a_cramped_world(seed):
    world = random_world(seed)
    check(world, random_actions(world, world.start, Random(seed), 20))


def test_nothing_jumps():
    start = State((4, 8), SOUTH, FLAT.with_held(Layout(), "red_mug"))
    actions = [
        "OPEN",
        "FORWARD",
        "FORWARD",
        "FORWARD",
        "FORWARD",
        "LEFT",
        "FORWARD",
        "DROP",
        "PICK box",
        "LEFT",
        "DROP",
    ]
    with Simulator(FLAT, start) as sim:
        film = [sim.poses()]
        sim.on_tick = lambda: film.append(sim.poses())
        end = drive(sim, start, actions)
    assert (
        FLAT.cells(end.layout, "red_mug") == ((5, 11),) == (cell_under(film[-1]["thing/red_mug"].position),)
    )
    for key in film[0]:
        path = np.array([poses[key].position for poses in film])
        assert np.linalg.norm(np.diff(path, axis=0), axis=1).max() < 0.04, key
    swing = np.array([poses["door/bedroom_door/4,9/left"].yaw for poses in film])
    assert swing[-1] == pytest.approx(math.pi / 2, abs=0.01)
    assert np.abs(np.diff(swing)).max() < 0.08


@pytest.mark.parametrize(("kind", "count"), [("box", 4), ("mug", 4), ("box", 6), ("bottle", 18)])
def test_a_crowded_cell(build, kind, count):
    things = [f"{{id: t{i}, kind: {kind}, on: chair}}" for i in range(count)]
    world = build([".."], ["{id: chair, kind: chair, at: [1, 0]}", *things])
    with Simulator(world, world.start) as sim:
        four = [sim.poses()[f"thing/t{i}"].position for i in range(4)]
        drive(sim, world.start, [a for i in (0, 3, count - 1) for a in (f"PICK t{i}", "DROP")])
    assert [z for *_, z in four] == pytest.approx([0.24] * 4, abs=0.002)
    assert min(math.dist(a, b) for i, a in enumerate(four) for b in four[:i]) > (
        0.22 if kind == "box" else 0.12
    )


def test_boxes_nested_deep_travel_together(build):
    boxes = [f"{{id: b{i}, kind: box, in: b{i - 1}}}" for i in range(1, 30)]
    world = build(["..", ".."], ["{id: b0, kind: box, at: [1, 0]}", *boxes, "{id: key, kind: key, in: b29}"])
    end = check(world, ["PICK b0", "RIGHT", "DROP", "PICK b15", "LEFT", "DROP", "PICK key", "RIGHT", "DROP"])
    assert world.cells(end.layout, "b29") == ((1, 0),)
    assert world.place(end.layout, "key") == Place("b0", None)


def test_a_wide_tray_on_a_table(build):
    things = [
        "{id: table, kind: table, at: [1, 0], size: [1, 2]}",
        "{id: tray, kind: tray, traits: [surface], on: table, size: [1, 2]}",
        "{id: key, kind: key, on: tray, at: [1, 1]}",
        "{id: bottle, kind: bottle, at: [0, 0]}",
    ]
    world = build(["..", ".."], things, "{at: [0, 1], facing: north}")
    check(world, ["PICK bottle", "RIGHT", "DROP", "PICK key", "DROP"])


def test_closing_a_door_behind():
    actions = ["OPEN", "FORWARD", "LEFT", "RIGHT", "FORWARD", "LEFT", "LEFT", "CLOSE"]
    assert check(FLAT, actions, AT_THE_BEDROOM_DOOR) == State((4, 10), NORTH)


def test_closing_a_wide_door_from_inside_it(build):
    world = build(["...", "..."], ["{id: door, kind: door, at: [1, 0], size: [2, 1]}"])
    with Simulator(world, world.start) as sim:
        drive(sim, world.start, ["OPEN", "FORWARD", "CLOSE", "RIGHT", "FORWARD"])
        assert sim.poses()["door/door/1,0/gate"].position[2] == pytest.approx(0, abs=0.005)


def test_another_cell_size_scales_the_report(build):
    reports = []
    for size in (0.6, 2.4):
        world = build([".."], ["{id: rug, kind: rug, at: [1, 0]}"], more=f"cell_size: {size}")
        with Simulator(world, world.start) as sim:
            sim.act("FORWARD")
            reports.append(sim.take_report())
    assert reports[1].position_error_m == pytest.approx(4 * reports[0].position_error_m)
    assert reports[1].sim_seconds == pytest.approx(2 * reports[0].sim_seconds)


def test_walls_stand_all_along_a_large_map():
    floor = np.zeros((4096, 4096), bool)
    floor[4000, 4000:4046] = True
    things, places = (
        {"mug": Thing("mug", "mug", traits=frozenset({"portable"}))},
        {"mug": Place(None, (4045, 4000))},
    )
    world = World("long", Grid.of_floor(floor), things, places, {}, State((4000, 4000), EAST))
    with Simulator(world, world.start) as sim:
        end = drive(sim, world.start, ["FORWARD"] * 44 + ["PICK mug", "DROP", "LEFT"])
        assert (sim.act("FORWARD"), sim.trouble) == (end, "a wall is in the way")


def test_a_report_covers_the_time_since_the_last():
    with Simulator(FLAT, FLAT.start) as sim:
        ticks = []
        sim.on_tick = lambda: ticks.append(1)
        sim.act("WAIT")
        assert sim.take_report().sim_seconds == pytest.approx(len(ticks) / 30) == pytest.approx(0.5, abs=0.2)
        assert sim.take_report() == PhysicsReport(0, 0.0, 0.0)


def test_a_box_in_the_way_stops_it():
    with Simulator(FLAT, FLAT.start) as sim:
        sim.move_thing("box", Place(None, (12, 3)))
        state = sim.act("FORWARD")
        assert state == FLAT.start._replace(layout=FLAT.with_place(Layout(), "box", Place(None, (12, 3))))
        assert sim.trouble == "the box is in the way"
        drive(sim, state, ["PICK box", "FORWARD"])


def test_a_door_found_shut_stops_it():
    with Simulator(FLAT, AT_THE_BEDROOM_DOOR) as sim:
        sim.act("OPEN")
        sim.set_door("bedroom_door", "locked")
        for action in ("FORWARD", "OPEN"):
            state = sim.act(action)
            assert (state.cell, state.layout.doors, sim.trouble) == (
                (4, 8),
                {"bedroom_door": "locked"},
                "the door is locked",
            )


def test_a_thing_that_is_gone_is_found_where_it_is():
    with Simulator(FLAT, AT_THE_BALL) as sim:
        sim.move_thing("ball", Place("table", (2, 2)))
        assert sim.act("PICK ball").layout == Layout(places={"ball": Place("table", (2, 2))})
        assert sim.trouble == "the yellow ball is not there"
        sim.move_thing("ball", NOWHERE)
        assert sim.observe().layout == Layout(places={"ball": NOWHERE})


def test_a_thing_snatched_during_the_reach_is_missed():
    with Simulator(FLAT, AT_THE_BALL) as sim:
        ticks = iter(range(10_000))
        sim.on_tick = lambda: next(ticks) == 20 and sim.move_thing("ball", Place("box", None))
        assert sim.act("PICK ball").layout == Layout(places={"ball": Place("box", None)})
        assert sim.trouble == "the gripper missed"


def test_it_keeps_hold_when_the_box_is_taken_away_under_its_hand():
    start = State((5, 12), EAST, FLAT.with_held(Layout(), "key"))
    with Simulator(FLAT, start) as sim:
        ticks = iter(range(10_000))
        sim.on_tick = lambda: next(ticks) == 20 and sim.move_thing("box", Place(None, (3, 10)))
        assert (sim.act("DROP").layout.held, sim.trouble) == ("key", "something moved")


def test_it_does_not_drop_into_a_box_that_it_did_not_expect():
    start = FLAT.start._replace(layout=FLAT.with_held(Layout(), "key"))
    with Simulator(FLAT, start) as sim:
        sim.move_thing("box", Place(None, start.ahead))
        assert (sim.act("DROP").layout.held, sim.trouble) == ("key", "the box is in the way")
        sim.move_thing("key", Place("shelf", (17, 1)))
        assert (sim.act("DROP").layout.held, sim.trouble) == (None, "the gripper is empty")


def test_a_blind_robot_collides_and_backs_off(monkeypatch):
    monkeypatch.setattr(rover.Rover, "sees_ahead", lambda self: None)
    monkeypatch.setattr(World, "is_free", lambda *_: True)
    start = State((4, 2), WEST)
    with Simulator(FLAT, start) as sim:
        assert (sim.act("FORWARD"), sim.trouble) == (start, "the robot bumped into the table")
        report = sim.take_report()
    assert report.collisions >= 1
    assert report.position_error_m < 0.03


def test_a_thing_set_down_off_its_spot_counts_as_position_error(monkeypatch):
    monkeypatch.setattr(rover.Rover, "extend_over", lambda self, _: self.extend(0.42, 0.0))
    monkeypatch.setattr(handling, "_LET_GO_ABOVE", 0.05)
    world = replace(FLAT, places={**FLAT.places, "key": NOWHERE})
    with Simulator(world, FLAT.start._replace(layout=Layout("key"))) as sim:
        sim.act("DROP")
        assert sim.take_report().position_error_m == pytest.approx(0.18, abs=0.02)


def test_the_cell_is_read_from_the_wheels_work(monkeypatch):
    monkeypatch.setattr(rover, "_WHEEL_TORQUE", 0.0)
    with Simulator(FLAT, FLAT.start) as sim:
        assert (sim.act("FORWARD"), sim.trouble) == (FLAT.start, "the robot is stuck")


@pytest.mark.parametrize(
    ("thing", "place", "cause"),
    [
        ("bal", Place(None, (9, 8)), "did you mean 'ball'"),
        ("sofa", Place(None, (9, 8)), "not a portable thing"),
        ("ball", Place(None, (0, 0)), "not floor"),
        ("ball", Place(None, (13, 3)), "the robot is there"),
        ("ball", Place(None, (2, 2)), "'table' stands there"),
        ("ball", Place("lamp", (18, 5)), "not a surface or container"),
        ("ball", Place("table", (9, 8)), "not a cell of 'table'"),
        ("box", Place("box", None), "in itself"),
    ],
)
def test_an_impossible_disturbance_is_refused(thing, place, cause):
    with Simulator(FLAT, FLAT.start) as sim:
        with pytest.raises(WaywordError, match=cause):
            sim.move_thing(thing, place)
        assert sim.observe() == FLAT.start


def test_a_door_is_not_shut_on_the_robot():
    start = State((4, 9), SOUTH, FLAT.with_door(Layout(), "bedroom_door", "open"))
    with Simulator(FLAT, start) as sim, pytest.raises(WaywordError, match="in the doorway"):
        sim.set_door("bedroom_door", "closed")


def test_closing_or_collecting_frees_the_client():
    pybullet = bullet._import_pybullet()
    closed, dropped = Simulator(FLAT, FLAT.start), Simulator(FLAT, FLAT.start)
    ids = [closed._client._id, dropped._client._id]
    assert [pybullet.isConnected(client) for client in ids] == [1, 1]
    closed.close()
    del dropped
    gc.collect()
    assert [pybullet.isConnected(client) for client in ids] == [0, 0]
    with pytest.raises(WaywordError, match="closed"):
        closed.act("WAIT")


def python(code):
    prelude = "import sys; from wayword.sim import *; from wayword.world import *; w = load_world('flat')\n"
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    return subprocess.run(
        [sys.executable, "-c", prelude + code], capture_output=True, text=True, env=environment
    )


def test_it_imports_pybullet_late_and_prints_nothing():
    run = python("describe(w); assert 'pybullet' not in sys.modules; Simulator(w, w.start).act('FORWARD')")
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


def test_without_pybullet_it_says_what_to_install():
    error = python("sys.modules['pybullet'] = None; Simulator(w, w.start)").stderr.splitlines()[-1]
    assert all(words in error for words in ("WaywordError", "[physics]", "conda-forge", "`plan` works"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_window_without_a_display_is_an_error():
    assert "WaywordError: --gui needs a display" in python("Simulator(w, w.start, gui=True)").stderr


def test_furniture_far_from_the_start_is_solid_and_holds_things(build):
    things = ["{id: table, kind: table, at: [45, 0]}", "{id: mug, kind: mug, on: table}"]
    world = build(["." * 46], things)
    with Simulator(world, world.start) as sim:
        there = drive(sim, world.start, ["FORWARD"] * 44 + ["PICK mug", "DROP"])
        assert (sim.act("FORWARD"), sim.trouble) == (there, "the table is in the way")
        drive(sim, there, ["LEFT", "LEFT", *["FORWARD"] * 44])


def test_a_full_heap_takes_more_and_gives_any_back(build):
    mugs = [f"{{id: mug{i}, kind: mug, on: table}}" for i in range(300)]
    world = build([".."], ["{id: table, kind: table, at: [1, 0]}", *mugs])
    check(world, ["PICK mug299", "DROP", "PICK mug0", "DROP"])
