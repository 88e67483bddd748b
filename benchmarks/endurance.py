"""One long dialogue in PyBullet: does memory or the number of physics clients grow?

python benchmarks/endurance.py
"""

from __future__ import annotations

import random
from pathlib import Path

from wayword import Robot

TURNS = 1_000
THINGS = ["the book", "the apple", "the red mug", "the key", "it"]
PLACES = ["the table", "the sofa", "the shelf", "the counter", "the basket"]
FRAMES = ["put {0} on {1}", "go to {1}", "where is {0}?", "pick up {0}", "undo", "turn left", "blorf {0}"]


def megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20


def main() -> None:
    rng, collisions = random.Random(0), 0
    with Robot() as robot:
        for turn in range(1, TURNS + 1):
            reply = robot.say(rng.choice(FRAMES).format(rng.choice(THINGS), rng.choice(PLACES)))
            assert reply.status != "error", reply.message
            collisions += reply.physics.collisions if reply.physics else 0
            if turn % 200 == 0:
                import pybullet  # by now the robot has imported it, without its banner

                clients = sum(pybullet.isConnected(client) for client in range(64))
                print(f"turn {turn}: {megabytes():.0f} MB, {clients} physics client, {collisions} collisions")


if __name__ == "__main__":
    main()
