from __future__ import annotations

import sys

from wayword.ui import options as opt


def command(
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    start: opt.Start = None,
    guess: opt.Guess = False,
    neural: opt.Neural = False,
    neural_weights: opt.NeuralWeights = None,
    explore: opt.Explore = False,
) -> None:
    """Hold a dialogue with the robot."""
    from wayword.ui.console import print_reply

    reader = opt.make_reader(neural, neural_weights)
    with opt.make_robot(world, pack, start, guess=guess, reader=reader, explore=explore) as robot:
        for line in sys.stdin:
            print_reply(robot.say(line), details=False)
