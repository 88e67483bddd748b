"""How long a user waits: a turn in small and crowded worlds, long utterances, and a cold command.

python benchmarks/latency.py
"""

from __future__ import annotations

import compileall
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import wayword
from wayword import Robot
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import describe
from wayword.world import World, load_world
from wayword.world.generate import generate_world

FLAT = [
    "go to the bedroom",
    "walk to the table without stepping on the rug",
    "could you please fetch me the apple?",
    "put the key in the basket",
    "take the blue mug to the kitchen and then come back",
    "visit the lamp, the plant and the counter in any order",
    "turn left, go forward two steps and face the sofa",
    "if the bedroom door is closed, open it",
    "move all the mugs to the shelf",
    "pick up the bottle nearest the office door",
    "where is the ball?",
    "how many chairs are in the living room?",
    "stand to the left of the sofa",
    "bring the blue mug to the desk without stepping on the rug",
]


def turn_ms(world: World, text: str) -> float:
    """CPU time of one turn, with nothing remembered about its phrases."""
    robot = Robot(world, physics=False)
    robot.language.atlas.memo.clear()
    began = time.process_time()
    reply = robot.plan(text)
    assert reply.ok, (text, reply.message)
    return 1000 * (time.process_time() - began)


def report(label: str, world: World, texts: Sequence[str]) -> None:
    times = [median(turn_ms(world, text) for _ in range(3)) for text in texts]
    print(f"{label:<42} median {median(times):7.1f} ms   slowest {max(times):7.1f} ms")


def commands_for(world: World) -> list[str]:
    atlas = Robot(world, physics=False).language.atlas
    scene, things = Scene(atlas, world.start), list(atlas.things.values())
    loose = [describe(scene, x) for x in [x for x in things if x.thing.portable][::37][:4]]
    surfaces = [describe(scene, x) for x in [x for x in things if "surface" in x.thing.traits][::29][:4]]
    frames = ["pick up {0}", "put {0} onto {1}", "where is {0}?", "go to {1}"]
    commands = [frame.format(*pair) for pair in zip(loose, surfaces, strict=False) for frame in frames]
    return [*commands, "pick up a mug", "how many red books are there?", "go to the nearest table"]


def cold_ms(*command: str) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return 1000 * median(once() for _ in range(7))


def main() -> None:
    flat = load_world("flat")
    report("a turn in the flat", flat, FLAT)
    for things, side in (100, 32), (1000, 96):
        world = generate_world(side, side, 5, things=things)
        report(f"a turn among {things:,} things, {side} × {side} cells", world, commands_for(world))
    for count in 1, 10, 70:
        report(f"{2 * count} sentences", flat, ["Go to the lamp. Then walk over to the plant. " * count])
    compileall.compile_dir(Path(wayword.__file__).parent, quiet=1)  # as an install from a wheel does
    imports = cold_ms(sys.executable, "-c", "import lark, networkx, numpy")
    plan = cold_ms(str(Path(sys.executable).with_name("wayword")), "plan", "go to the kitchen")
    print(f"cold `wayword plan` {plan:.0f} ms, imports alone {imports:.0f} ms: {plan / imports:.2f} times")


if __name__ == "__main__":
    main()
