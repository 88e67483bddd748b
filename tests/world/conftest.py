import pytest

from wayword.documents import parse_document
from wayword.world.world_file import read_world

ROOM = """\
map: |
  #######
  #kkk.h#
  #kkk#h#
  #######
rooms: {k: kitchen, h: hall}
robot: {at: [1, 1], facing: east}
things:
"""


@pytest.fixture(scope="session")
def read():
    return lambda text: read_world(parse_document(text, "test.yaml"))


@pytest.fixture(scope="session")
def kitchen(read):
    """A small world with the given things, the first of them on line 9."""
    return lambda *things: read(ROOM + "".join(f"  - {{{thing}}}\n" for thing in things))


@pytest.fixture(scope="session")
def facts():
    """All that a world is, as values that compare."""

    def of(world):
        grid = world.grid
        arrays = [
            array.tolist() for array in (grid.floor, grid.room_index, grid.unknown) if array is not None
        ]
        fixed = grid.rooms, grid.edges, grid.thin_walls, grid.cell_size, grid.origin
        return world.name, arrays, fixed, world.things, world.places, world.doors, world.start, world.packs

    return of
