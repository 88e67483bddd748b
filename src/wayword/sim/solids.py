"""The bodies that stay where they are: the floor, and the walls and furniture near the robot."""

from __future__ import annotations

from wayword.sim import structure
from wayword.sim.bullet import Client
from wayword.sim.geometry import CELL, Area, Pose
from wayword.sim.shapes import Model
from wayword.world import Cell, World

_BUILT_WITHIN = 20  # cells; so that a map of any size costs the same to step
_MARGIN = 3  # cells from the edge of what is built, at which it is built anew around the robot


class Solids:
    def __init__(self, client: Client, world: World) -> None:
        self._client, self._world = client, world
        whole = Area(0, 0, world.grid.width, world.grid.height).grown(2)
        self.floor = client.add_box(
            (whole.width * CELL, whole.height * CELL, 1), Pose.upright(*whole.centre, -1)
        )
        client.changeDynamics(self.floor, -1, lateralFriction=1.0)
        self.furniture: dict[str, tuple[Pose, Model]] = {
            name: structure.furniture(world, name)
            for name in dict.fromkeys(world.standing.values())
            if not (world.things[name].is_door or structure.is_loose(world, name))
        }
        self.names: dict[int, str] = {}  # of the furniture that has a body
        self._walls: list[int] = []
        self._built = Area(0, 0, 0, 0)

    def follow(self, cell: Cell) -> None:
        """See that the walls and furniture around this cell stand."""
        if not self._built.grown(-_MARGIN).covers(cell):
            self._built = Area(*cell).grown(_BUILT_WITHIN)
            self._build_furniture()
            self._build_walls()

    def _build_furniture(self) -> None:
        """What stays keeps its body, since things may rest on it."""
        near = {self._world.standing.get(cell) for cell in self._built.cells}
        for body in [body for body, name in self.names.items() if name not in near]:
            self._client.removeBody(body)
            del self.names[body]
        for name in sorted(self.furniture.keys() & near - set(self.names.values())):
            pose, model = self.furniture[name]
            self.names[self._client.add_box(model.hull, pose)] = name

    def _build_walls(self) -> None:
        for body in self._walls:
            self._client.removeBody(body)
        blocks = structure.walls(self._world.grid, self._built)
        self._walls = [self._client.add_box(block.size, block.pose) for block in blocks]
