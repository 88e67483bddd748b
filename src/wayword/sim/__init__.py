"""The PyBullet robot, its controller and its camera. PyBullet is imported only when one is built."""

from wayword.sim.camera import Camera
from wayword.sim.scene import Scene, describe
from wayword.sim.simulator import PhysicsReport, Simulator

__all__ = ["Camera", "PhysicsReport", "Scene", "Simulator", "describe"]
