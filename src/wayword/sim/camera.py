"""A fixed camera on PyBullet's software renderer, which needs no display.

That renderer is slow, so what stands still is drawn once. A later picture redraws only the rectangle in
which something moved, and lays it over the backdrop by depth.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from wayword.sim.bullet import Client
from wayword.sim.geometry import CELL, Area, Pose, Vector
from wayword.sim.meshes import meshes
from wayword.sim.scene import describe
from wayword.sim.stage import Stage
from wayword.world import World

Pixels = NDArray[np.uint8]
Box = tuple[int, int, int, int]  # left, top, right, bottom

BACKGROUND = (241, 243, 246)
_PITCH, _DISTANCE = math.radians(52), 2.4  # the distance is in widths of the area
_HEADROOM = 0.5
_EMPTY = 0.9999  # the depth where nothing is drawn
_AROUND = ((1, 0), (0, 1), (0.7, 0.7), (0.7, -0.7))
_LIGHT = {"lightDirection": (-0.45, -0.55, 1), "lightAmbientCoeff": 0.6, "lightDiffuseCoeff": 0.46}


class Camera:
    """Looks north and down at an area of the map."""

    def __init__(self, world: World, area: Area, size: tuple[int, int]) -> None:
        self.size = width, height = size
        self._client = client = Client()
        (x, y), distance = area.centre, max(area.width, area.height, 8) * CELL * _DISTANCE
        eye = (x, y - distance * math.cos(_PITCH), distance * math.sin(_PITCH))
        self._view = client.computeViewMatrix(eye, (x, y, 0), (0, 0, 1))
        # Matrices are transposed, as OpenGL has them: points multiply from the left.
        view = np.reshape(self._view, (4, 4))
        self._lens = np.reshape(
            client.computeProjectionMatrixFOV(30, width / height, distance / 2, distance * 2), (4, 4)
        )
        self._to_screen = view @ self._lens
        self._lens = self._fitted_to(area)
        self._to_screen = view @ self._lens
        self.scene = describe(world, area.grown(max(area.width, area.height)))

        Stage(client, {key: part for key, part in self.scene.parts.items() if part.pose})
        backdrop, self._depth = self._render((0, 0, width, height))
        self._backdrop = _shaded(backdrop, self._depth, distance)
        client.resetSimulation()
        moving = {key: part for key, part in self.scene.parts.items() if not part.pose}
        self._stage = Stage(client, moving)
        self._corners = {
            key: _corners(np.vstack([m.points for m in meshes(moving[key].primitives)])) for key in moving
        }
        self._drawn: dict[str, tuple[Pose, Box]] = {}
        self._picture = self._backdrop.copy()

    def close(self) -> None:
        self._client.close()

    def picture(self, poses: Mapping[str, Pose]) -> Pixels:
        """[y, x, rgb] with the moving parts at these poses. The next call draws over the same array."""
        moved = {key: pose for key, pose in poses.items() if self._has_moved(key, pose)}
        self._stage.show(moved)
        boxes = [self._drawn[key][1] for key in moved if key in self._drawn]
        self._drawn |= {key: (pose, self._box(key, pose)) for key, pose in moved.items()}
        boxes += [self._drawn[key][1] for key in moved]
        boxes = [box for box in boxes if box[0] < box[2] and box[1] < box[3]]
        if boxes:
            (left, top), (right, bottom) = np.min(boxes, 0)[:2].tolist(), np.max(boxes, 0)[2:].tolist()
            pixels, depth = self._render((left, top, right, bottom))
            patch = np.s_[top:bottom, left:right]
            self._picture[patch] = np.where(
                (depth < self._depth[patch])[..., None], pixels, self._backdrop[patch]
            )
        return self._picture

    def print_on_floor(self, stamp: Image.Image, point: Vector) -> None:
        """Add an RGBA image to the backdrop, before the first picture; what moves passes over it."""
        backdrop, (x, y) = Image.fromarray(self._backdrop), self.pixel(point)
        backdrop.paste(stamp, (round(x - stamp.width / 2), round(y - stamp.height / 2)), stamp)
        self._backdrop, self._picture = np.array(backdrop), np.array(backdrop)

    def pixel(self, point: Vector) -> tuple[float, float]:
        x, y = self._pixels(np.array([point]))[0].tolist()
        return x, y

    def _has_moved(self, key: str, pose: Pose) -> bool:
        return key not in self._drawn or max(map(math.dist, pose, self._drawn[key][0])) > 0.002

    def _pixels(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        screen = points @ self._to_screen[:3] + self._to_screen[3]
        pixels: NDArray[np.float64] = (screen[:, :2] / screen[:, 3:] * (1, -1) + 1) / 2 * self.size
        return pixels

    def _box(self, key: str, pose: Pose) -> Box:
        turn = np.reshape(self._client.getMatrixFromQuaternion(pose.orientation), (3, 3))
        pixels = self._pixels(self._corners[key] @ turn.T + pose.position)
        ends = np.clip([pixels.min(0) - 2, pixels.max(0) + 3], 0, self.size)
        left, top, right, bottom = ends.astype(int).flat
        return left, top, right, bottom

    def _fitted_to(self, area: Area) -> NDArray[np.float64]:
        """A lens in which the area just fills the picture."""
        (x, y), across, deep = area.centre, area.width * CELL / 2, area.height * CELL / 2
        ends = np.array([(x - across, y - deep, 0), (x + across, y + deep, _HEADROOM)])
        seen = self._pixels(_corners(ends))
        middle = (seen.max(0) + seen.min(0)) / 2
        span = np.max(np.ptp(seen, axis=0) / self.size) * np.array(self.size) * 1.03
        return self._zoomed(*(middle - span / 2), *(middle + span / 2))

    def _zoomed(self, left: float, top: float, right: float, bottom: float) -> NDArray[np.float64]:
        """A lens that sees only this rectangle of the picture."""
        (width, height), wide, high = self.size, right - left, bottom - top
        crop = np.diag([width / wide, height / high, 1.0, 1.0])
        crop[3, :2] = (width - left - right) / wide, (top + bottom - height) / high
        return self._lens @ crop

    def _render(self, box: Box) -> tuple[Pixels, NDArray[np.float32]]:
        client, lens = self._client, self._zoomed(*box).ravel().tolist()
        wide, high = box[2] - box[0], box[3] - box[1]
        *_, colors, depth, _ = client.getCameraImage(
            wide, high, self._view, lens, lightSpecularCoeff=0, flags=client.ER_NO_SEGMENTATION_MASK, **_LIGHT
        )
        pixels = np.asarray(colors, np.uint8).reshape(high, wide, 4)[..., :3].copy()
        depth = np.asarray(depth, np.float32).reshape(high, wide)
        pixels[depth > _EMPTY] = BACKGROUND
        return pixels, depth


def _shaded(pixels: Pixels, depth: NDArray[np.float32], distance: float) -> Pixels:
    """Darker wherever something near by stands closer to the camera: soft shadows, from the depths alone."""
    reach = max(2, round(pixels.shape[1] / distance * 0.1))
    padded, (height, width) = np.pad(depth, reach, "edge"), depth.shape
    hidden = np.zeros_like(depth)
    steps = [
        (round(share * reach * dx), round(share * reach * dy))
        for share in (0.3, 0.6, 1)
        for dx, dy in _AROUND
    ]
    for dx, dy in steps:
        one, other = (padded[reach + s * dy :, reach + s * dx :][:height, :width] for s in (1, -1))
        hidden += np.clip((2 * depth - one - other) * (distance * 8), 0, 1)
    return (pixels * (1 - 0.3 * (depth < _EMPTY) * hidden / len(steps))[..., None]).astype(np.uint8)


def _corners(points: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.array(list(product(*zip(points.min(0), points.max(0), strict=True))))
