"""One PyBullet client that is quiet, and is freed when it is closed or collected."""

from __future__ import annotations

import importlib
import os
import subprocess
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from wayword.errors import WaywordError
from wayword.sim.geometry import Pose, Vector

STATIC = 2  # the collision group of bodies without mass
_OPEN_A_WINDOW = (
    "import pybullet as p; raise SystemExit(p.connect(p.GUI, options='--width=8 --height=8') < 0)"
)


class Client:
    """PyBullet's functions and constants as attributes, bound to one connection."""

    def __init__(self, *, gui: bool = False) -> None:
        self._pybullet = pybullet = _import_pybullet()
        if gui:
            _require_display()
            with _silence():
                self._id = pybullet.connect(pybullet.GUI)
                for _ in range(3):  # each waits for a frame, and the first frames print
                    pybullet.addUserDebugText("", (0, 0, 0), physicsClientId=self._id)
        else:
            self._id = pybullet.connect(pybullet.DIRECT)
        self._disconnect = weakref.finalize(self, _disconnect, self._id, gui)
        self._boxes: dict[Vector, int] = {}

    def __getattr__(self, name: str) -> Any:
        if not self._disconnect.alive:  # the id may be another client's by now
            raise WaywordError("the simulator is closed")
        value = getattr(self._pybullet, name)
        self.__dict__[name] = bound = partial(value, physicsClientId=self._id) if callable(value) else value
        return bound

    def close(self) -> None:
        self._disconnect()
        for name in [name for name in vars(self) if not name.startswith("_")]:
            delattr(self, name)

    def box_shape(self, size: Vector) -> int:
        """A collision box that stands on its body's origin."""
        if size not in self._boxes:
            half = [side / 2 for side in size]
            self._boxes[size] = self.createCollisionShape(
                self.GEOM_BOX, halfExtents=half, collisionFramePosition=(0, 0, half[2])
            )
        return self._boxes[size]

    def add_box(self, size: Vector, pose: Pose, mass: float = 0.0, *, jointed: bool = False) -> int:
        """A plain rigid body steps faster, but sags by 14 mm when it is joined to an articulated one."""
        shape = self.box_shape(size)
        body: int = self.createMultiBody(mass, shape, -1, *pose, useMaximalCoordinates=not jointed)
        return body

    def pose(self, body: int) -> Pose:
        return Pose(*self.getBasePositionAndOrientation(body))

    def link_pose(self, body: int, link: int) -> Pose:
        return Pose(*self.getLinkState(body, link, computeForwardKinematics=True)[4:6])

    def relative(self, frame: Pose, pose: Pose) -> Pose:
        """The inverse of `compose`."""
        (x, y, z), (i, j, k, w) = frame
        east, north, up = pose.position
        shifted = Pose((east - x, north - y, up - z), pose.orientation)
        return self.compose(Pose(orientation=(-i, -j, -k, w)), shifted)

    def compose(self, frame: Pose, offset: Pose) -> Pose:
        """PyBullet multiplies in single precision, so the frame's position is added here."""
        shift, orientation = self.multiplyTransforms((0, 0, 0), frame.orientation, *offset)
        x, y, z = frame.position
        return Pose((x + shift[0], y + shift[1], z + shift[2]), orientation)


@cache
def _import_pybullet() -> Any:
    try:
        with _silence():
            return importlib.import_module("pybullet")
    except ImportError:
        raise WaywordError(
            'driving the robot needs PyBullet: run pip install ".[physics]" in your clone of Wayword, or '
            "install conda-forge's build (conda install -c conda-forge pybullet). `plan` works without it"
        ) from None


def _require_display() -> None:
    """PyBullet ends the process that fails to open a window, so another process tries first."""
    if subprocess.run([sys.executable, "-c", _OPEN_A_WINDOW], capture_output=True, check=False).returncode:
        raise WaywordError(
            "--gui needs a display with OpenGL, and none opened; leave it out, or use --record"
        )


def _disconnect(client: int, gui: bool) -> None:
    pybullet = _import_pybullet()
    if not gui:
        pybullet.disconnect(client)
    elif pybullet.isConnected(client):
        with _silence():
            pybullet.disconnect(client)


@contextmanager
def _silence() -> Iterator[None]:
    """PyBullet prints from C, past `sys.stdout` and `sys.stderr`."""
    saved = {stream: os.dup(stream) for stream in (1, 2)}
    nowhere = os.open(os.devnull, os.O_WRONLY)
    try:
        for stream in saved:
            os.dup2(nowhere, stream)
        yield
    finally:
        for stream, copy in saved.items():
            os.dup2(copy, stream)
            os.close(copy)
        os.close(nowhere)
