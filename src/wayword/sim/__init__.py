"""The PyBullet robot, its controller and its camera."""
