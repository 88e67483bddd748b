"""The PyBullet robot, its controller and its camera. PyBullet is imported only when one is built."""

from wayword.sim.simulator import PhysicsReport, Simulator

__all__ = ["PhysicsReport", "Simulator"]
