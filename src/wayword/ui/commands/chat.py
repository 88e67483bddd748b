from __future__ import annotations

import sys

from wayword.ui import options as opt


def command(
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    start: opt.Start = None,
    guess: opt.Guess = False,
    explore: opt.Explore = False,
) -> None:
    """Hold a dialogue with the robot."""
    from wayword.ui.console import print_reply

    with opt.make_robot(world, pack, start, guess=guess, explore=explore) as robot:
        for line in sys.stdin:
            print_reply(robot.say(line), details=False)
