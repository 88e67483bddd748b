"""The robot of `robot.urdf` and its controllers. A motion is a generator that yields once a control tick."""

from __future__ import annotations

import math
from collections.abc import Iterator
from pathlib import Path

from wayword.sim.bullet import Client
from wayword.sim.geometry import CELL, Pose, Vector

Motion = Iterator[None]

TICK = 1 / 30
CARRY_HEIGHT = 0.4  # of the fingertips: any load clears the deck
HAND_HOME = 0.09  # ahead of the axle
_WHEEL_RADIUS, _HALF_TRACK, _WHEEL_TORQUE = 0.08, 0.16, 6.0
_SPEED, _ACCELERATION = 0.8, 1.8  # m/s and m/s²
_TURN_RATE, _TURN_ACCELERATION = 2.6, 9.0  # rad/s and rad/s²
_GAIN = 14.0  # 1/s, for the last millimetres
_LOOK_AHEAD = 0.15  # it steers for a point this far along the line that it should be on
_CLOSE_ENOUGH, _STRAIGHT_ENOUGH = 0.0005, 0.002


class Rover:
    def __init__(self, client: Client, pose: Pose) -> None:
        self._client = client
        urdf = str(Path(__file__).with_name("robot.urdf"))
        self.body: int = client.loadURDF(urdf, *pose, flags=client.URDF_USE_INERTIA_FROM_FILE)
        joints = [client.getJointInfo(self.body, index) for index in range(client.getNumJoints(self.body))]
        self.links: dict[str, int] = {joint[1].decode(): joint[0] for joint in joints}
        self._limits = {joint[1].decode(): joint[10:12] for joint in joints}
        self._wheels = [self.links["left_wheel"], self.links["right_wheel"]]
        self.running_gear = {*self._wheels, self.links["caster"]}
        # PyBullet gives a base's pose at its centre of mass.
        x, y, z = client.getDynamicsInfo(self.body, -1)[3]
        self._origin = Pose((-x, -y, -z))
        client.changeDynamics(self.body, -1, linearDamping=0, angularDamping=0)
        for link in self.running_gear:
            client.changeDynamics(self.body, link, lateralFriction=1.5 if link in self._wheels else 0.0)
        folded = {"lift": CARRY_HEIGHT, "inner_boom": 0, "outer_boom": 0, "hand": 0, **_fingers(0.04)}
        self._set_at_once(folded)
        self.stop()
        self._grip: int | None = None

    @property
    def pose(self) -> Pose:
        return self._client.compose(self._client.pose(self.body), self._origin)

    @property
    def hand(self) -> Pose:
        return self._client.link_pose(self.body, self.links["hand"])

    def poses(self) -> dict[str, Pose]:
        links = {name: self._client.link_pose(self.body, link) for name, link in self.links.items()}
        return {f"robot/{name}": pose for name, pose in {"base": self.pose, **links}.items()}

    def sees_ahead(self) -> int | None:
        """The nearest body in the way to the next cell, by range finders that skim the floor."""
        pose, sides = self.pose, [0.04 * step for step in range(-5, 6)]
        starts = [pose.point(0.215, side, 0.012) for side in sides]
        ends = [pose.point(CELL + 0.23, side, 0.012) for side in sides]
        hits = [(hit[2], hit[0]) for hit in self._client.rayTestBatch(starts, ends) if hit[0] >= 0]
        return min(hits)[1] if hits else None

    def drive(self, goal: Pose) -> Motion:
        """To a pose that is ahead, behind or a turn away, and stop there."""
        speed = rate = 0.0
        while True:
            pose = self.pose
            along = pose.local(goal.position)[0]
            angle = math.remainder(goal.yaw - pose.yaw, math.tau)
            if abs(along) > 0.06:
                angle -= math.copysign(1, along) * math.atan2(goal.local(pose.position)[1], _LOOK_AHEAD)
            if abs(along) < _CLOSE_ENOUGH and abs(angle) < _STRAIGHT_ENOUGH and abs(speed) + abs(rate) < 0.08:
                return self.stop()
            speed = _approach(along, speed, _SPEED, _ACCELERATION)
            rate = _approach(angle, rate, _TURN_RATE, _TURN_ACCELERATION)
            self._spin(speed, rate)
            yield

    def stop(self) -> None:
        self._spin(0.0, 0.0)

    def lift(self, height: float, opening: float | None = None) -> Motion:
        return self._move({"lift": height} | ({} if opening is None else _fingers(opening)))

    def pinch(self, opening: float) -> Motion:
        return self._move(_fingers(opening))

    def extend(self, ahead: float = HAND_HOME, left: float = 0.0) -> Motion:
        stage = (ahead - HAND_HOME) / 2
        return self._move({"inner_boom": stage, "outer_boom": stage, "hand": left})

    def extend_over(self, point: Vector) -> Motion:
        return self.extend(*self.pose.local(point)[:2])

    def start_holding(self, opening: float) -> None:
        self._set_at_once(_fingers(opening))

    def hold(self, body: int) -> None:
        """Fix a body to the hand just as it lies; a constraint stands in for the fingers' friction."""
        client, hand = self._client, self.links["hand"]
        position, orientation = client.relative(self.hand, client.pose(body))
        self._grip = client.createConstraint(
            self.body, hand, body, -1, client.JOINT_FIXED, (0, 0, 0), position, (0, 0, 0), orientation
        )

    def let_go(self) -> None:
        if self._grip is not None:
            self._client.removeConstraint(self._grip)
            self._grip = None

    def _spin(self, speed: float, rate: float) -> None:
        self._client.setJointMotorControlArray(
            self.body,
            self._wheels,
            self._client.VELOCITY_CONTROL,
            targetVelocities=[(speed + side * rate * _HALF_TRACK) / _WHEEL_RADIUS for side in (-1, 1)],
            forces=(_WHEEL_TORQUE, _WHEEL_TORQUE),
        )

    def _aim(self, goals: dict[str, float]) -> None:
        client = self._client
        for joint, goal in goals.items():
            force, speed = self._limits[joint]
            client.setJointMotorControl2(
                self.body, self.links[joint], client.POSITION_CONTROL, goal, 0, force, 0.3, maxVelocity=speed
            )

    def _set_at_once(self, goals: dict[str, float]) -> None:
        for joint, goal in goals.items():
            self._client.resetJointState(self.body, self.links[joint], goal)
        self._aim(goals)

    def _move(self, goals: dict[str, float]) -> Motion:
        self._aim(goals)
        joints = [self.links[joint] for joint in goals]
        while True:
            states = self._client.getJointStates(self.body, joints)
            errors = (abs(state[0] - goal) for state, goal in zip(states, goals.values(), strict=True))
            if max(errors) < _CLOSE_ENOUGH:
                return
            yield


def _fingers(opening: float) -> dict[str, float]:
    return {"left_finger": opening / 2, "right_finger": opening / 2}


def _approach(error: float, speed: float, top_speed: float, acceleration: float) -> float:
    """The next speed: as fast as still lets it brake in time, and never a jump."""
    braking = math.sqrt(1.4 * acceleration * abs(error))
    wanted = math.copysign(min(top_speed, braking, _GAIN * abs(error)), error)
    return max(speed - acceleration * TICK, min(speed + acceleration * TICK, wanted))
