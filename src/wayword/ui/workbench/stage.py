"""The world in the browser: the shapes of `sim.describe`, moved by poses from the physics."""

from __future__ import annotations

import math
import secrets
from collections.abc import Callable, Mapping

import numpy as np
import viser
from numpy.typing import NDArray

from wayword.sim import describe
from wayword.sim.geometry import CELL, Area, Pose, cell_under
from wayword.sim.meshes import meshes
from wayword.sim.scene import Part
from wayword.sim.structure import extent
from wayword.world import World

Point = NDArray[np.float64]
OnDrag = Callable[
    [str, Point, Point, bool], None
]  # the thing, the eye, the pointer, and whether it is let go

_SHOWN_WITHIN = 24  # cells from the robot, on a map too large to show whole
_MOST_MOVING = 600  # parts; the nearest are shown
_FIELD_OF_VIEW, _ELEVATION = math.radians(35), math.radians(56)
_GRIP = 0.2  # a mug is a few pixels wide, so it is grabbed by an unseen ball of this radius


class Stage:
    def __init__(self, server: viser.ViserServer, world: World, on_drag: OnDrag) -> None:
        self._server, self._world, self.on_drag = server, world, on_drag
        self._root: viser.FrameHandle | None = None
        self._shown: dict[str, Pose] = {}
        self.nodes: dict[str, viser.FrameHandle] = {}  # of the parts that move, by their keys
        self.area = Area(0, 0, 0, 0)

    def show(self, poses: Mapping[str, Pose]) -> bool:
        """Move what has moved. True if another area of the map had to be built."""
        cell, whole = cell_under(poses["robot/base"].position), extent(self._world.grid)
        near = Area(*cell).grown(8).overlap(whole)
        if rebuilt := self.area.overlap(near) != near:
            is_small = max(whole.width, whole.height) <= 2 * _SHOWN_WITHIN
            self.area = whole if is_small else Area(*cell).grown(_SHOWN_WITHIN).overlap(whole)
            self._build(poses)
            self.frame()
        with self._server.atomic():
            for key, node in self.nodes.items():
                if (pose := poses[key]) != self._shown.get(key):
                    self._shown[key] = pose
                    _place(node, pose)
        return rebuilt

    def clear(self) -> None:
        if self._root:
            self._root.remove()
        self._root, self.nodes, self._shown = None, {}, {}

    def frame(self) -> None:
        """Point every tab's camera at the shown area, from the south."""
        middle = np.array([*self.area.centre, 0.0])
        reach = (
            max(1.05 * self.area.width, 1.15 * self.area.height, 6) * CELL / 2 / math.tan(_FIELD_OF_VIEW / 2)
        )
        eye = middle + reach * np.array([0, -math.cos(_ELEVATION), math.sin(_ELEVATION)])
        cameras: list[viser.InitialCameraConfig | viser.CameraHandle] = [self._server.initial_camera]
        cameras += [client.camera for client in self._server.get_clients().values()]
        for camera in cameras:
            camera.fov, camera.near, camera.position, camera.look_at = _FIELD_OF_VIEW, 0.3, eye, middle

    def _build(self, poses: Mapping[str, Pose]) -> None:
        self.clear()
        scene, described = self._server.scene, describe(self._world, self.area)
        self._root = scene.add_frame(fresh_name(), show_axes=False)
        robot = poses["robot/base"].position
        here = [key for key in poses if self.area.covers(cell_under(poses[key].position))]
        moving = sorted(
            here, key=lambda key: (not key.startswith("robot/"), math.dist(poses[key].position, robot))
        )
        shown, names = set(moving[:_MOST_MOVING]), {}
        for key, part in described.parts.items():
            if part.pose or key in shown:
                names[key] = fresh_name(self._root.name)
                self._add(names[key], key, part)
        for text, position, owner in described.labels:
            if parent := names.get(owner or "floor"):
                scene.add_label(
                    fresh_name(parent),
                    text,
                    position=position,
                    font_screen_scale=0.7 if owner else 0.95,
                    anchor="bottom-center",
                    depth_test=owner is None,  # or a room's name would hide the robot
                )

    def _add(self, name: str, key: str, part: Part) -> None:
        scene = self._server.scene
        node = scene.add_frame(name, show_axes=False)
        for number, (color, points, _) in enumerate(meshes(part.primitives)):
            faces = np.arange(len(points)).reshape(-1, 3)
            scene.add_mesh_simple(f"{name}/{number}", points, faces, color=color, flat_shading=True)
        if part.pose:
            _place(node, part.pose)
            return
        self.nodes[key] = node
        sort, _, thing = key.partition("/")
        if sort == "thing" and self._world.things[thing].portable:
            # Even unseen, whole faces would hide what is painted on the floor behind them.
            grip = scene.add_icosphere(
                f"{name}/grip",
                _GRIP,
                subdivisions=1,
                opacity=0.0,
                wireframe=True,
                side="back",
                cast_shadow=False,
                receive_shadow=False,
            )

            @grip.on_drag
            async def _(event: viser.SceneNodeDragEvent[viser.IcosphereHandle]) -> None:
                eye, pointer = event.client.camera.position, np.array(event.end_position)
                self.on_drag(thing, eye, pointer, event.phase == "end")


def fresh_name(parent: str = "") -> str:
    """A page that lags can lose a node that takes the name of one just removed, so none is used twice."""
    return f"{parent}/{secrets.token_hex(6)}"


def light(scene: viser.SceneApi) -> None:
    scene.configure_environment_map(None)
    scene.configure_default_lights(False)
    scene.add_light_ambient("/lights/sky", intensity=1.15)
    scene.add_light_directional("/lights/sun", intensity=1.9, position=(-4, -3, 7), cast_shadow=True)


def _place(node: viser.FrameHandle, pose: Pose) -> None:
    x, y, z, w = pose.orientation
    node.position, node.wxyz = pose.position, (w, x, y, z)
