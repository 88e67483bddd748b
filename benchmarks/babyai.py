"""Play BabyAI levels with MissionAgent and with Minigrid's own bot, seed for seed.

Steps and CPU time are averaged over the episodes that both solve.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import gymnasium
from minigrid.utils.baby_ai_bot import BabyAIBot

from wayword.interop.minigrid import MissionAgent

Env = gymnasium.Env[Any, Any]
Actor = Callable[[dict[str, Any]], int]


class Episode(NamedTuple):
    solved: bool
    steps: int
    seconds: float


def agent(_: Env) -> Actor:
    return MissionAgent().act


def bot(env: Env) -> Actor:
    player = BabyAIBot(env)
    return lambda _: int(player.replan())


def play(env: Env, seed: int, make: Callable[[Env], Actor]) -> Episode:
    observation, _ = env.reset(seed=seed)
    act, steps, seconds = None, 0, 0.0
    with suppress(*[Exception] * (make is bot)):  # the bot raises where it is stuck
        while True:
            began = time.process_time()
            act = act or make(env)
            action = act(observation)
            seconds, steps = seconds + time.process_time() - began, steps + 1
            observation, reward, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                return Episode(float(reward) > 0, steps, seconds)
    return Episode(False, steps, seconds)


def main() -> None:
    newest = {spec.name: name for name, spec in sorted(gymnasium.registry.items()) if "BabyAI-" in name}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", default=list(newest.values()))
    parser.add_argument("--first-seed", type=int, default=2000)
    parser.add_argument("--seeds", type=int, default=10)
    args = parser.parse_args()
    play(gymnasium.make("BabyAI-GoToObj-v0"), 0, agent)  # imports and compilation are not timed
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    pairs = [(play(e, s, agent), play(e, s, bot)) for e in map(gymnasium.make, args.levels) for s in seeds]
    both = [pair for pair in pairs if all(episode.solved for episode in pair)]
    for side, name in enumerate(["MissionAgent", "bot"]):
        solved = sum(pair[side].solved for pair in pairs)
        steps = sum(pair[side].steps for pair in both) / len(both)
        ms = 1000 * sum(pair[side].seconds for pair in both) / len(both)
        print(f"{name}: {solved} of {len(pairs)} solved, {steps:.1f} steps and {ms:.1f} ms an episode")


if __name__ == "__main__":
    main()
