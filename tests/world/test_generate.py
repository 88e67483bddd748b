from itertools import permutations

import pytest
from scipy import ndimage

from wayword.errors import WaywordError
from wayword.world import Layout
from wayword.world.generate import generate_world


def reachable(world, opened):
    """The cells that the robot can stand on once those doors are open."""
    free = world.grid.floor & ~world.grid.mask(
        cell for cell, thing in world.standing.items() if thing not in opened
    )
    labels, _ = ndimage.label(free)
    return labels == labels[world.start.cell[::-1]]


def test_a_seed_gives_one_world(facts):
    assert facts(generate_world(40, 30, 7)) == facts(generate_world(40, 30, 7))
    assert facts(generate_world(40, 30, 7))[1:] != facts(generate_world(40, 30, 8))[1:]


@pytest.mark.parametrize("seed", range(30))
def test_everything_is_reached_by_fetching_keys_in_turn(seed):
    world = generate_world(16 + seed, 21, seed, rooms=7, closed_doors=2, locked_doors=3)
    opened = {door for door, state in world.doors.items() if state == "closed"}
    assert len(opened) == 2
    for _ in range(3):
        area = reachable(world, opened)
        near = ndimage.binary_dilation(area)
        locked = world.doors.keys() - opened
        door = min(
            d for d in locked if all(near[world.places[t].cell[::-1]] for t in (d, *world.things[d].keys))
        )
        opened.add(door)
        assert reachable(world, opened).sum() > area.sum() + 1  # there was no way round it
    area = reachable(world, opened)
    near = ndimage.binary_dilation(area)
    assert area.sum() == world.grid.floor.sum() - len(world.standing) + len(world.doors)
    assert all(near[y, x] for thing in world.things for x, y in world.cells(Layout(), thing))


def test_every_thing_and_room_has_words_of_its_own():
    world = generate_world(100, 100, rooms=60, things=400, closed_doors=20, locked_doors=2)
    things = [{thing.kind, thing.color, *thing.tags} for thing in world.things.values()]
    rooms = [set(room.name.split()) for room in world.grid.rooms]
    assert (len(things), len(rooms)) == (424, 60)
    assert not any(a <= b for group in (things, rooms) for a, b in permutations(group, 2))


def test_the_smallest_world_is_one_room():
    assert generate_world(5, 5).grid.floor.sum() == 9


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"width": 4}, "width is from 5 to 4,096"),
        ({"height": 4097}, "height is from 5 to 4,096"),
        ({"rooms": 50}, "rooms fit"),
        ({"things": 500}, "of 500 things fit"),
        ({"things": 10_001}, "0 to 10,000"),
        ({"rooms": 2, "locked_doors": 2}, "from 0 to 1, not 2"),
    ],
)
def test_what_cannot_be_made(options, cause):
    with pytest.raises(WaywordError, match=cause):
        generate_world(**{"width": 12, "height": 12} | options)
