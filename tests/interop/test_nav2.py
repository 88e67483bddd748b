import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
import yaml
from PIL import Image

from wayword.errors import WaywordError
from wayword.interop.nav2 import to_nav2, write_route
from wayword.planner import solve
from wayword.planner.constraints import NOTHING, Do, During, InOrder, Patrol, Reach
from wayword.planner.facts import At, Facing, Holding, OnCell
from wayword.planner.formulas import never
from wayword.world import load_world

FLAT = load_world("flat")
WORLD = replace(FLAT, grid=replace(FLAT.grid, origin=(-3.0, 1.0)))
RUG = {(x, y) for x in (9, 10, 11) for y in (2, 3, 4)}
KITCHEN = Reach(OnCell((5, 3)))


def route_for(constraint):
    return to_nav2(WORLD, WORLD.start, constraint, solve(WORLD, WORLD.start, constraint))


def test_waypoints_are_in_metres_with_y_up(tmp_path):
    route = route_for(InOrder((Do("LEFT"), Do("FORWARD"), Do("RIGHT"), Do("RIGHT"))))
    poses = yaml.safe_load(write_route(route, tmp_path)[0].read_text())["poses"]
    half = pytest.approx(math.sqrt(0.5))
    assert poses[0]["pose"]["orientation"]["z"] == pytest.approx(-math.sqrt(0.5))  # south
    assert poses[-1] == {
        "header": {"frame_id": "map"},
        "pose": {  # cell (13, 4) of 15 rows, facing north
            "position": {"x": pytest.approx(-3 + 13.5 * 0.6), "y": pytest.approx(1 + 10.5 * 0.6), "z": 0},
            "orientation": {"x": 0, "y": 0, "z": half, "w": half},
        },
    }


def test_straight_lines_between_waypoints_avoid_what_the_mask_bans(tmp_path):
    route = route_for(During(KITCHEN, never(At("rug"))))
    cells = [WORLD.start.cell, *(WORLD.grid.cell_at(point.x, point.y) for point in route.waypoints)]
    assert cells[-1] == (5, 3)
    for (x0, y0), (x1, y1) in itertools.pairwise(cells):
        assert x0 == x1 or y0 == y1
        line = itertools.product(range(min(x0, x1), max(x0, x1) + 1), range(min(y0, y1), max(y0, y1) + 1))
        assert all(cell not in RUG and WORLD.why_not_stand(WORLD.start.layout, cell) is None for cell in line)
    description = yaml.safe_load(write_route(route, tmp_path)[2].read_text())
    assert (description["resolution"], description["origin"], route.notes) == (0.6, [-3, 1, 0], ())
    assert (tmp_path / description["image"]).read_bytes().startswith(b"P5\n20 15\n255\n")
    pixels = np.array(Image.open(tmp_path / description["image"]))
    assert {(x, y) for y, x in np.argwhere(pixels == 0).tolist()} == RUG


def test_a_goal_on_the_way_gets_a_waypoint_and_staying_put_gets_one():
    route = route_for(InOrder((Reach(OnCell((10, 3))), KITCHEN)))
    assert [WORLD.grid.cell_at(point.x, point.y) for point in route.waypoints] == [(10, 3), (5, 3)]
    assert [point.yaw for point in route_for(NOTHING).waypoints] == [math.pi]


@pytest.mark.parametrize(
    ("constraint", "note"),
    [
        (InOrder((During(KITCHEN, never(At("rug")), "off the rug"), Reach(At("rug")))), "'off the rug'"),
        (During(KITCHEN, never(Facing(0)), "never face north"), "'never face north'"),
        (Patrol(KITCHEN, (KITCHEN.goal,)), "the patrol"),
    ],
)
def test_what_the_mask_leaves_out_is_named(constraint, note):
    route = route_for(constraint)
    assert not route.keep_out.any()
    assert [note in text for text in route.notes] == [True]


@pytest.mark.parametrize(
    ("constraint", "name"),
    [(Reach(Holding("book")), "pick up book"), (Reach(At("bed")), "open bedroom_door"), (Do("WAIT"), "wait")],
)
def test_anything_but_driving_is_refused_by_name(constraint, name):
    with pytest.raises(WaywordError, match=f"cannot {name};"):
        route_for(constraint)
