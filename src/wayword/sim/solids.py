"""The bodies that stay where they are: the floor, the furniture, and the walls near the robot."""

from __future__ import annotations

from wayword.sim import structure
from wayword.sim.bullet import Client
from wayword.sim.geometry import CELL, Area, Pose
from wayword.sim.shapes import Model
from wayword.world import Cell, World

_WALLS_WITHIN = 20  # cells; so that a map of any size costs the same to build and to step


class Solids:
    def __init__(self, client: Client, world: World) -> None:
        self._client, self._grid = client, world.grid
        whole = Area(0, 0, world.grid.width, world.grid.height).grown(2)
        self.floor = client.add_box(
            (whole.width * CELL, whole.height * CELL, 1), Pose.upright(*whole.centre, -1)
        )
        client.changeDynamics(self.floor, -1, lateralFriction=1.0)
        self.furniture: dict[str, tuple[Pose, Model]] = {}
        self.names: dict[int, str] = {}
        for name, thing in world.things.items():
            if world.places[name].cell and not (
                thing.walkable or thing.is_door or structure.is_loose(world, name)
            ):
                pose, model = self.furniture[name] = structure.furniture(world, name)
                self.names[client.add_box(model.hull, pose)] = name
        self._walls: list[int] = []
        self._walled = Area(0, 0, 0, 0)

    def follow(self, cell: Cell) -> None:
        """See that the walls around this cell stand."""
        if not self._walled.grown(-3).covers(cell):
            for body in self._walls:
                self._client.removeBody(body)
            self._walled = Area(*cell).grown(_WALLS_WITHIN)
            blocks = structure.walls(self._grid, self._walled)
            self._walls = [self._client.add_box(block.size, block.pose) for block in blocks]
