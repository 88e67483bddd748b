"""A scene shown in PyBullet. These bodies are only looks: they take their poses from the physics."""

from __future__ import annotations

import time
from collections.abc import Mapping

from wayword.sim.bullet import Client
from wayword.sim.geometry import Area, Pose
from wayword.sim.meshes import meshes
from wayword.sim.rover import TICK
from wayword.sim.scene import Part, describe
from wayword.world import Cell, World

_MOST_POINTS = 8_190  # in one mesh: PyBullet's limit on macOS
_SHOWN_WITHIN = 40  # cells from the robot


class Stage:
    def __init__(self, client: Client, parts: Mapping[str, Part]) -> None:
        self._client = client
        self.bodies = {key: self._build(part) for key, part in parts.items()}

    def show(self, poses: Mapping[str, Pose]) -> None:
        for key, pose in poses.items():
            for body in self.bodies[key]:
                self._client.resetBasePositionAndOrientation(body, *pose)

    def _build(self, part: Part) -> list[int]:
        client, bodies = self._client, []
        for color, points, normals in meshes(part.primitives):
            for start in range(0, len(points), _MOST_POINTS):
                some = points[start : start + _MOST_POINTS].tolist()
                shape = client.createVisualShape(
                    client.GEOM_MESH,
                    vertices=some,
                    indices=list(range(len(some))),
                    normals=normals[start : start + _MOST_POINTS].tolist(),
                    uvs=[(0, 0)] * len(some),
                    rgbaColor=(*(value / 255 for value in color), 1),
                    specularColor=(0, 0, 0),
                )
                bodies.append(client.createMultiBody(0, -1, shape, *(part.pose or Pose())))
        return bodies


class Window:
    """PyBullet's own window, in real time. If the user closes it, the robot goes on unseen."""

    def __init__(self, world: World) -> None:
        self._world, self._client = world, Client(gui=True)
        self._client.configureDebugVisualizer(self._client.COV_ENABLE_GUI, False)
        self._area = Area(0, 0, 0, 0)
        self._shown_at = 0.0

    def close(self) -> None:
        self._client.close()

    def show(self, poses: Mapping[str, Pose], robot: Cell) -> None:
        if not self._client.isConnected():
            return
        if not self._area.grown(-8).covers(robot):
            self._area = Area(*robot).grown(_SHOWN_WITHIN)
            self._set_stage(poses["robot/base"])
        self._stage.show(poses)
        time.sleep(max(0.0, self._shown_at + TICK - time.monotonic()))
        self._shown_at = time.monotonic()

    def _set_stage(self, robot: Pose) -> None:
        client, scene = self._client, describe(self._world, self._area)
        client.resetSimulation()
        client.configureDebugVisualizer(client.COV_ENABLE_RENDERING, False)
        self._stage = Stage(client, scene.parts)
        for text, position, part in scene.labels:
            parent = self._stage.bodies[part][0] if part else -1
            client.addUserDebugText(text, position, (0.1, 0.1, 0.15), parentObjectUniqueId=parent)
        client.resetDebugVisualizerCamera(7, 0, -58, robot.position)
        client.configureDebugVisualizer(client.COV_ENABLE_RENDERING, True)
