"""How fast and how true the physics is: python benchmarks/physics.py [--sequences 1000]

Drives seeded random legal actions, heavy on handling, in the bundled worlds and in random cramped ones.
Times are CPU times.
"""

from __future__ import annotations

import argparse
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from wayword.sim import Simulator
from wayword.sim.trials import random_actions, random_start, random_world
from wayword.ui.recording import record
from wayword.world import Grid, Place, State, Thing, World, bundled_worlds, load_world, step


def drive(world: World, start: State, actions: list[str], totals: Counter[str]) -> tuple[float, float]:
    """Adds to the totals; gives the seconds to build and the worst position error."""
    began = time.process_time()
    with Simulator(world, start) as sim:
        built, state = time.process_time(), start
        for action in actions:
            state = step(world, state, action)
            totals[action.split()[0]] += 1
            if sim.act(action) != state or sim.trouble:
                totals["wrong"] += 1
                print(f"{world.name}: {action}: {sim.trouble}")
                break
        report = sim.take_report()
    totals.update(collisions=report.collisions, cpu=time.process_time() - built, simulated=report.sim_seconds)
    return built - began, report.position_error_m


def large_world() -> World:
    floor = np.random.default_rng(0).random((4096, 4096), np.float32) > 0.2
    floor[2048] = True
    return World("4,096 × 4,096, a fifth walls", Grid.of_floor(floor), {}, {}, {}, State((2000, 2048), 1))


def cluttered_world(count: int) -> World:
    mugs = {f"mug{i}": Thing(f"mug{i}", "mug", traits=frozenset({"portable"})) for i in range(count)}
    places = {name: Place(None, (i % 100, 1 + i // 100)) for i, name in enumerate(mugs)}
    return World(
        f"{count:,} mugs", Grid.of_floor(np.ones((101, 100), bool)), mugs, places, {}, State((0, 0), 1)
    )


def time_a_recording() -> None:
    flat, spelling = load_world("flat"), {"F": "FORWARD", "L": "LEFT", "R": "RIGHT", "P": "PICK red_mug"}
    spelling |= {"O": "OPEN", "D": "DROP"}
    actions = [spelling[letter] for letter in "FFFFFFFFFRFLPLFFFRFLFFFLFROFFFRFFDLLFFFF"]
    with tempfile.TemporaryDirectory() as folder:
        path, began = Path(folder, "out.gif"), time.process_time()
        record(flat, flat.start, actions, path, "take the red mug to the nightstand")
        seconds, megabytes = time.process_time() - began, path.stat().st_size / 1e6
    print(f"a GIF of {len(actions)} actions: {seconds:.1f} s, {megabytes:.2f} MB")


def suites(sequences: int, length: int) -> Iterator[tuple[str, list[tuple[World, list[str]]]]]:
    each = sequences // 10
    for world in map(load_world, bundled_worlds()):
        runs = []
        for rng in map(random.Random, range(each)):
            start = random_start(world, rng)
            runs.append((replace(world, start=start), random_actions(world, start, rng, length)))
        yield world.name, runs
    worlds = [(random_world(seed), random.Random(seed)) for seed in range(sequences - 3 * each)]
    yield "random", [(world, random_actions(world, world.start, rng, length)) for world, rng in worlds]
    large = large_world()
    yield large.name, [(large, ["FORWARD"] * 200)]
    for world in map(cluttered_world, (1_000, 10_000)):
        yield world.name, [(world, ["FORWARD"] * 20)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sequences", type=int, default=50)
    parser.add_argument("--length", type=int, default=20)
    options = parser.parse_args()
    for name, runs in suites(options.sequences, options.length):
        if not runs:
            continue
        totals: Counter[str] = Counter()
        builds, errors = zip(
            *(drive(world, world.start, actions, totals) for world, actions in runs), strict=True
        )
        handled = sum(totals[verb] for verb in ("PICK", "DROP", "OPEN", "CLOSE"))
        print(
            f"{name}: {len(runs)} sequences, {sum(len(actions) for _, actions in runs)} actions "
            f"({handled} handling), {totals['wrong']} wrong, {totals['collisions']} collisions, "
            f"worst error {max(errors) * 1000:.1f} mm, "
            f"{totals['simulated'] / totals['cpu']:.0f} × real time, "
            f"built in {statistics.median(builds) * 1000:.0f} ms",
            flush=True,
        )
    time_a_recording()


if __name__ == "__main__":
    main()
