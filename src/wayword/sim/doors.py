"""Doors: powered leaves on joints."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from wayword.sim.bullet import STATIC, Client
from wayword.sim.geometry import Pose
from wayword.sim.structure import HINGE, Doorway, doorways, is_loose
from wayword.world import Cell, World

_HEIGHT, _THICKNESS = 0.61, 0.024
_SECONDS = 0.8  # to open or close


class _Leaf(NamedTuple):
    key: str
    cell: Cell
    body: int
    joint: int
    travel: float  # the joint's position when open; shut is 0


class Doors:
    def __init__(self, client: Client, world: World) -> None:
        self._client = client
        self._leaves = {
            door: [leaf for doorway in doorways(world, door) for leaf in self._build(door, doorway)]
            for door in world.doors
            if not is_loose(world, door)
        }
        self.names = {leaf.body: door for door, leaves in self._leaves.items() for leaf in leaves}
        self._locked: set[str] = set()
        self._states: dict[str, str] = {}  # of the doors that are at rest

    def __iter__(self) -> Iterator[str]:
        return iter(self._leaves)

    def state(self, door: str) -> str:
        if door not in self._states:
            is_open = all(abs(self._position(leaf) / leaf.travel) > 0.95 for leaf in self._leaves[door])
            self._states[door] = "open" if is_open else "locked" if door in self._locked else "closed"
        return self._states[door]

    def poses(self) -> dict[str, Pose]:
        leaves = (leaf for leaves in self._leaves.values() for leaf in leaves)
        return {leaf.key: self._client.link_pose(leaf.body, leaf.joint) for leaf in leaves}

    def set(self, door: str, state: str, robot: Cell) -> None:
        """At once: at the start, or from outside."""
        for leaf, goal in self._aim(door, state, robot):
            self._client.resetJointState(leaf.body, leaf.joint, goal)
            self._client.changeDynamics(leaf.body, -1, activationState=self._client.ACTIVATION_STATE_SLEEP)

    def move(self, door: str, state: str, robot: Cell) -> Iterator[None]:
        goals = self._aim(door, state, robot)
        while any(abs(self._position(leaf) - goal) > 0.002 for leaf, goal in goals):
            self._states.pop(door, None)
            yield
        self._states.pop(door, None)

    def _aim(self, door: str, state: str, robot: Cell) -> list[tuple[_Leaf, float]]:
        """The part of a wide door where the robot stands stays open."""
        self._states.pop(door, None)
        self._locked = self._locked | {door} if state == "locked" else self._locked - {door}
        client, goals = self._client, []
        for leaf in self._leaves[door]:
            goal = leaf.travel if state == "open" or leaf.cell == robot else 0.0
            speed = abs(leaf.travel) / _SECONDS
            client.changeDynamics(leaf.body, -1, activationState=client.ACTIVATION_STATE_WAKE_UP)
            client.setJointMotorControl2(
                leaf.body,
                leaf.joint,
                client.POSITION_CONTROL,
                goal,
                force=60,
                positionGain=0.4,
                maxVelocity=speed,
            )
            goals.append((leaf, goal))
        return goals

    def _position(self, leaf: _Leaf) -> float:
        return float(self._client.getJointState(leaf.body, leaf.joint)[0])

    def _build(self, door: str, doorway: Doorway) -> list[_Leaf]:
        client = self._client
        if doorway.hinged:
            mounts = [Pose.upright(-HINGE, 0), Pose.upright(HINGE, 0, 0, math.pi)]
            travels = [math.pi / 2, -math.pi / 2]
            kind, half_width, middle = client.JOINT_REVOLUTE, 0.133, 0.133
        else:
            mounts, travels = [Pose()], [-_HEIGHT - 0.03]
            kind, half_width, middle = client.JOINT_PRISMATIC, 0.27, 0.0
        shape = client.createCollisionShape(
            client.GEOM_BOX,
            halfExtents=(half_width, _THICKNESS / 2, _HEIGHT / 2),
            collisionFramePosition=(middle, 0, _HEIGHT / 2 + 0.005),
        )
        count = len(mounts)
        body = client.createMultiBody(
            basePosition=doorway.pose.position,
            baseOrientation=doorway.pose.orientation,
            linkMasses=[1.0] * count,
            linkCollisionShapeIndices=[shape] * count,
            linkVisualShapeIndices=[-1] * count,
            linkPositions=[mount.position for mount in mounts],
            linkOrientations=[mount.orientation for mount in mounts],
            linkInertialFramePositions=[(0, 0, 0)] * count,
            linkInertialFrameOrientations=[(0, 0, 0, 1)] * count,
            linkParentIndices=[0] * count,
            linkJointTypes=[kind] * count,
            linkJointAxis=[(0, 0, 1)] * count,
            flags=client.URDF_ENABLE_SLEEPING,
        )
        for joint in range(count):
            # A leaf passes through the floor and its frame.
            client.setCollisionFilterGroupMask(body, joint, STATIC, ~STATIC)
        keys = doorway.leaves(door)
        return [_Leaf(keys[joint], doorway.cell, body, joint, travels[joint]) for joint in range(count)]
