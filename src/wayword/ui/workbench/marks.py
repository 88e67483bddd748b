"""What is drawn over the world: routes, tinted cells, and lights on the things referred to."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import combinations, groupby, product

import matplotlib
import numpy as np
import viser
from numpy.typing import NDArray
from PIL import ImageColor

from wayword.grounding.templates import Values
from wayword.robot.reply import Reference, Reply
from wayword.sim.geometry import CELL, Area, Vector, centre
from wayword.ui import palette
from wayword.ui.workbench.stage import Stage, fresh_name
from wayword.world import Cell, Layout, Mask, State, World

POLICY, REFERENT, CANDIDATE = "#c026d3", "#ffc400", "#ff6a00"
HEAT = matplotlib.colormaps["YlGn"]

# Heights above the floor, clear of a rug and of one another.
_HEAT_AT, _ROOMS_AT, _FORBIDDEN_AT, _ROUTE_AT = 0.034, 0.038, 0.042, 0.06
_PIXELS = 12  # to a cell's side
_MOST_LIT = 40
_EDGES = np.array(  # of a unit cube
    [ends for ends in combinations(product((-0.5, 0.5), repeat=3), 2) if math.dist(*ends) == 1]
)


class Marks:
    """Each layer is replaced whole."""

    def __init__(self, scene: viser.SceneApi, stage: Stage, world: World) -> None:
        self._scene, self._stage, self._world = scene, stage, world
        self.layers: dict[str, list[viser.SceneNodeHandle]] = {}

    def clear(self, *layers: str) -> None:
        """These layers, or all of them."""
        for layer in layers or list(self.layers):
            for node in self.layers.pop(layer, []):
                if self._scene.get_handle_by_name(node.name) is node:  # or it went with its thing
                    node.remove()

    def reply(self, reply: Reply, choose: Callable[[Reference], None]) -> None:
        self.clear("forbidden", "lights")
        self.route("planner", reply.trace)
        if (cells := reply.forbidden()) is not None:
            rows, columns = np.indices((_PIXELS, _PIXELS))
            stripes = np.where((rows + columns) % 6 < 3, 235, 70)
            self._tint("forbidden", self._stage.area.cut(cells), palette.FORBIDDEN, stripes, _FORBIDDEN_AT)
        asked = {name for candidate in reply.candidates for name in candidate.names}
        lit = [(name, it) for it in reply.references for name in it.names if name not in asked]
        for name, reference in dict(lit[:_MOST_LIT]).items():
            self._light(name, f"“{reference.phrase}”", REFERENT)
        for candidate in reply.candidates:
            for name in candidate.names:
                glow = self._light(name, f"{candidate.description}?", CANDIDATE)
                glow.on_click(lambda _, chosen=candidate: choose(chosen))  # type: ignore[misc]

    def route(self, agent: str, trace: Sequence[State]) -> None:
        """The policy's lies a little to one side, so that both show where they agree."""
        self.clear(agent)
        color, aside = (palette.ROUTE, 0.0) if agent == "planner" else (POLICY, 0.1)
        cells = [cell for cell, _ in groupby(state.cell for state in trace)]
        if len(cells) > 1:
            points = np.array([(*centre(cell), _ROUTE_AT) for cell in cells]) + np.array([aside, -aside, 0])
            rgb, legs = _rgb(color), np.stack([points[:-1], points[1:]], axis=1)
            self.layers[agent] = [
                self._scene.add_line_segments(fresh_name(), legs, rgb, thickness=0.06),
                self._scene.add_cylinder(fresh_name(), 0.12, 0.02, rgb, position=points[-1]),
            ]

    def heat(self, degrees: Values | None) -> None:
        """A degree from 0 to 1 for each cell of the shown area."""
        self.clear("heat")
        if degrees is not None:
            colors = HEAT(degrees, bytes=True)
            colors[..., 3] = (70 + 170 * degrees) * self._stage.area.cut(self._world.grid.floor)
            self._paint("heat", colors.repeat(_PIXELS, 0).repeat(_PIXELS, 1), _HEAT_AT)

    def target(self, cell: Cell | None) -> None:
        """Where a dragged thing would land."""
        self.clear("target")
        if cell:
            self._glow("target", fresh_name(), (CELL, CELL, 0.6), (*centre(cell), 0.3), palette.ROUTE)

    def _light(self, name: str, text: str, color: str) -> viser.BoxHandle | viser.ImageHandle:
        world = self._world
        if node := self._stage.nodes.get(f"thing/{name}"):  # the light goes where the thing goes
            path, size, position = fresh_name(node.name), (0.42, 0.42, 0.42), (0.0, 0.0, 0.12)
        elif name in world.things and (cells := world.cells(Layout(), name)):
            area, height = Area.around(cells), 0.03 if world.things[name].walkable else 0.7
            path, size = fresh_name(), (area.width * CELL + 0.06, area.height * CELL + 0.06, height)
            position = (*area.centre, height / 2)
        else:
            rooms = [index for index, room in enumerate(world.grid.rooms) if room.name == name]
            shown = self._stage.area
            inside = np.isin(shown.cut(world.grid.room_index), rooms) & shown.cut(world.grid.floor)
            return self._tint("lights", inside, color, np.full((_PIXELS, _PIXELS), 80), _ROOMS_AT)
        glow = self._glow("lights", path, size, position, color)
        above = (0, 0, size[2] / 2 + 0.25)
        self._scene.add_label(
            f"{path}/text", text, position=above, font_screen_scale=0.8, anchor="bottom-center"
        )
        return glow

    def _glow(self, layer: str, name: str, size: Vector, at: Vector, color: str) -> viser.BoxHandle:
        box = self._scene.add_box(name, _rgb(color), size, opacity=0.18, position=at, cast_shadow=False)
        self._scene.add_line_segments(f"{name}/edges", _EDGES * size, _rgb(color), thickness=0.035)
        self.layers.setdefault(layer, []).append(box)
        return box

    def _tint(
        self, layer: str, cells: Mask, color: str, pattern: NDArray[np.int_], height: float
    ) -> viser.ImageHandle:
        """`pattern` is the opacity of each pixel of a cell."""
        opacity = np.kron(cells, pattern)
        pixels = np.dstack([np.broadcast_to(_rgb(color), (*opacity.shape, 3)), opacity])
        return self._paint(layer, pixels.astype(np.uint8), height)

    def _paint(self, layer: str, pixels: NDArray[np.uint8], height: float) -> viser.ImageHandle:
        area, nodes = self._stage.area, self.layers.setdefault(layer, [])
        image = self._scene.add_image(
            fresh_name(),
            pixels,
            area.width * CELL,
            area.height * CELL,
            format="png",
            wxyz=(0, 1, 0, 0),  # face up, with the first row to the north
            position=(*area.centre, height),
            cast_shadow=False,
        )
        nodes.append(image)
        return image


def _rgb(color: str) -> tuple[int, int, int]:
    red, green, blue = ImageColor.getrgb(color)[:3]
    return red, green, blue
