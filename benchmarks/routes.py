"""How fast route directions are followed: python benchmarks/routes.py [--data DIR [--split aside]]

Times are CPU times, from text to checked plan under --guess. What is worked out about a map is kept from
one route to the next, as in `wayword batch`; only the loading of the grammar is left out.
"""

from __future__ import annotations

import argparse
import time
from functools import cache
from pathlib import Path
from statistics import median, quantiles

from wayword import Robot
from wayword.evaluation.corpora import Split, sail_paragraphs, sail_sentences
from wayword.world import load_world

# Once round a block of the bundled `hallways`, from (0, 2) facing east.
LAP = [
    "Go to the flowered hall and turn left.",
    "At the lamp, take another left.",
    "Follow the brick to the corner, and turn left.",
    "Walk until you reach the blue hall, then face the easel.",
]


@cache
def world(name: str | Path):
    loaded = load_world(name)
    Robot(loaded, guess=True, physics=False).plan("go to teh lamp")
    return loaded


def milliseconds(name: str | Path, text: str, start: tuple[int, int, str] | None = None) -> float:
    robot = Robot(world(name), start=start, guess=True, physics=False)
    began = time.process_time()
    robot.plan(text)
    return 1000 * (time.process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of corpora, with sail/ in it")
    parser.add_argument("--split", type=Split, default=Split.ALL)
    args = parser.parse_args()
    print("sentences       ms  ms each")
    for laps in 1, 2, 4, 8, 16:
        spent = min(milliseconds("hallways", " ".join(LAP * laps)) for _ in range(3))
        print(f"{laps * len(LAP):>9}{spent:>9.0f}{spent / laps / len(LAP):>9.1f}")
    if args.data:
        print("\nunit        count  median ms  95th centile  slowest")
        for unit, read in ("sentence", sail_sentences), ("paragraph", sail_paragraphs):
            times = [
                milliseconds(route.map, route.text, route.start) for route in read(args.data, args.split)
            ]
            tail = f"{quantiles(times, n=20)[-1]:>14.0f}{max(times):>9.0f}"
            print(f"{unit:<10}{len(times):>7}{median(times):>11.1f}{tail}")


if __name__ == "__main__":
    main()
