from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from wayword.sim import Camera, Simulator, describe
from wayword.sim.geometry import Area
from wayword.sim.meshes import meshes
from wayword.sim.shapes import Primitive, color_of
from wayword.sim.trials import random_world
from wayword.world import Place, Thing, bundled_worlds, load_world

FLAT = load_world("flat")


@pytest.mark.parametrize("world", [*map(load_world, bundled_worlds()), random_world(0)], ids=lambda w: w.name)
def test_the_simulator_poses_exactly_the_parts_that_move(world):
    with Simulator(world, world.start) as sim:
        assert set(sim.poses()) == {key for key, part in describe(world).parts.items() if part.pose is None}


def test_rooms_and_unknown_kinds_are_labelled():
    things = {**FLAT.things, "z": Thing("z", "zither", color="wobbly")}
    scene = describe(replace(FLAT, things=things, places={**FLAT.places, "z": Place(None, (12, 11))}))
    rooms = [(room.name, None) for room in FLAT.grid.rooms]
    assert [(label.text, label.part) for label in scene.labels] == [*rooms, ("zither", "thing/z")]


def test_things_wear_their_colour_and_floors_differ():
    parts = describe(FLAT).parts
    assert parts["thing/red_mug"].primitives[0].color == color_of("red")
    assert parts["thing/blue_mug"].primitives[0].color == color_of("blue")
    assert len({part.color for part in parts["floor"].primitives if part.form == "box"}) == 6


def test_merged_rectangles_cover_a_mask_once():
    mask, area = np.random.default_rng(0).random((12, 15)) < 0.7, Area(-2, 3, 15, 12)
    cells = [cell for rectangle in area.merged(mask) for cell in rectangle.cells]
    assert sorted(cells) == sorted((x - 2, y + 3) for y, x in np.argwhere(mask))
    assert list(area.merged(np.ones_like(mask))) == [area]


@pytest.mark.parametrize(
    ("form", "share"), [("box", 1), ("cylinder", 0.785), ("wheel", 0.785), ("ball", 0.5)]
)
def test_a_mesh_faces_outwards_and_fills_its_box(form, share):
    (mesh,) = meshes([Primitive(form, (0, 0, 0), (1, 2, 3), (0, 0, 0))])
    assert np.linalg.det(mesh.points.reshape(-1, 3, 3)).sum() / 6 == pytest.approx(6 * share, rel=0.06)


def test_redrawing_what_moved_gives_the_same_picture_as_drawing_afresh():
    area, size = Area(10, 1, 6, 5), (320, 240)
    with Simulator(FLAT, FLAT.start) as sim, closing(Camera(FLAT, area, size)) as camera:
        before = camera.picture(sim.poses()).astype(int)
        sim.act("FORWARD")
        after = camera.picture(sim.poses()).astype(int)
        with closing(Camera(FLAT, area, size)) as other:
            afresh = other.picture(sim.poses()).astype(int)
    assert (np.abs(after - before).max(axis=2) > 20).sum() > 1000
    assert (np.abs(after - afresh).max(axis=2) > 20).sum() < 50
