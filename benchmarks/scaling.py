"""Every command and the Python API, on generated inputs and on inputs ten times larger. CPU time.

python benchmarks/scaling.py [--data CORPORA] [--profile] [PART OF A CASE'S NAME …]

Each run is a new process, so start-up is included. `--profile` shows where the larger run's time goes.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import math
import pstats
import resource
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from collections.abc import Callable, Iterable
from itertools import cycle, islice, product
from pathlib import Path
from random import Random

from wayword import Robot
from wayword.evaluation.corpora import Split
from wayword.world import World
from wayword.world.generate import generate_world
from wayword.world.writing import save_world

SEED = 8128
ONE = ("--workers", 1)
PLACES = ["the lamp", "the bed", "the kitchen", "the plant", "the sofa", "the hallway", "the counter"]
Call = list[object]


def written(name: str, lines: Iterable[str]) -> str:
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return name


def house(cells: int, things: int, seed: int = SEED) -> World:
    side = math.isqrt(cells)
    return generate_world(side, side, seed, things=things)


def saved(world: World, name: str = "world.yaml") -> str:
    save_world(world, Path(name))
    return name


def far_trip(cells: int) -> Call:
    """To the room of the floor cell that is farthest from the robot. The things grow with the cells."""
    world = house(cells, cells // 100)
    corners = [(x, y) for x in (1, world.grid.width - 2) for y in (1, world.grid.height - 2)]
    room = world.grid.room_at(max(corners, key=lambda corner: math.dist(corner, world.start.cell)))
    return [f"go to the {room.name}", "--world", saved(world)]


def tour(stops: int) -> str:
    return " ".join(f"Go to {place}." for place in islice(cycle(PLACES), stops))


def commands(count: int) -> list[str]:
    """For the flat. Few are alike, so that no cache answers for them."""
    random = Random(SEED)
    frames = [
        "go to {} and then to {}",
        "walk from {} to {}",
        "visit {} and {}",
        "after going to {}, go to {}",
    ]
    endings = ["", ", then turn left", " and turn around", ", then pick up the book", ", then go back"]
    return [
        random.choice(frames).format(*random.sample(PLACES, 2)) + random.choice(endings) for _ in range(count)
    ]


def requests(count: int, **more: object) -> str:
    return written("requests.jsonl", (json.dumps({"text": text, **more}) for text in commands(count)))


def requests_in_worlds(count: int) -> str:
    """Twenty requests for each world, which take turns."""
    worlds = [house(900, 40, SEED + number) for number in range(count)]
    names = [saved(world, f"{number}.yaml") for number, world in enumerate(worlds)]
    lines = (
        {"text": f"go to the {world.grid.rooms[turn % 8].name}", "world": name}
        for turn in range(20)
        for world, name in zip(worlds, names, strict=True)
    )
    return written("requests.jsonl", map(json.dumps, lines))


def coined(count: int) -> list[str]:
    syllables = [a + b for a, b in product("bdfgkvz", "aeiou")]
    return Random(SEED).sample(["".join(parts) + "x" for parts in product(syllables, repeat=3)], count)


def pack(entries: int) -> str:
    words, half = coined(entries), entries // 2
    phrases = [{"say": f"{word} {{thing}}", "means": "put {thing} on the shelf"} for word in words[half:]]
    examples = [{"say": f"{word} the key", "same_as": "put the key on the shelf"} for word in words[half::5]]
    content = {"format": 1, "synonyms": {"go": words[:half]}, "phrases": phrases, "examples": examples}
    return written("pack.yaml", [json.dumps(content, indent=1)])


def demonstrations(count: int) -> str:
    """Three for each new word."""
    robot, places = Robot(physics=False), cycle(PLACES)
    pairs = [(word, next(places)) for word in coined(count // 3) for _ in range(3)]
    lines = ({"text": f"{word} to {to}", "actions": robot.plan(f"go to {to}").actions} for word, to in pairs)
    return written("demonstrations.jsonl", map(json.dumps, lines))


def moving_ai_map(cells: int) -> str:
    floor = house(cells, 0).grid.floor
    rows = ("".join(".@"[not free] for free in row) for row in floor.tolist())
    return written("a.map", ["type octile", f"height {len(floor)}", f"width {len(floor)}", "map", *rows])


def corpus(name: str, rows: list[str], count: int) -> Call:
    written(f"{name}.csv", ["text,ltl,pattern", *islice(cycle(rows), count)])
    return ["eval", name, "--data", ".", *ONE]


def cleanup(count: int) -> Call:
    colours = {"R": "red", "B": "blue", "C": "green", "Y": "yellow"}
    rows = [
        f"go to the {colours[a]} room but stay out of the {colours[b]} room,& F {a} G ! {b},"
        for a, b in product(colours, repeat=2)
        if a != b
    ]
    return corpus("cleanup", rows, count)


def temporal(count: int) -> Call:
    rows = [
        f"visit {a} then {b} then {c},F & {a} F & {b} F {c},visit" for a, b, c in product("abcdh", repeat=3)
    ]
    return corpus("temporal", rows, count)


def sail(data: Path, paragraphs: int) -> str:
    """A corpus of the first paragraphs of the tune split, with their sentences."""
    Path("sail").mkdir()
    for source in (data / "sail").glob("map-*.xml"):
        Path("sail", source.name).symlink_to(source)
    trees = {name: ET.parse(data / "sail" / name) for name in ("Paragraph.xml", "SingleSentence.xml")}
    numbers = [example.get("id") for example in trees["Paragraph.xml"].getroot()]
    kept = list(filter(Split.TUNE.holds, numbers))[:paragraphs]
    for name, tree in trees.items():
        tree.getroot()[:] = [it for it in tree.getroot() if it.get("id").split("-")[0] in kept]
        tree.write(Path("sail", name))
    return "."


def python(code: str) -> Call:
    return [written("script.py", ["from wayword import Robot", code])]


def chat(turns: int) -> Call:
    written("stdin", commands(turns))
    return ["chat", "--no-physics"]


def lessons(count: int) -> Call:
    written("stdin", (f"{word} means go\n{word} to the bed" for word in coined(count)))
    return ["chat", "--no-physics", "--save", "taught.yaml"]


def spatial_word(steps: int) -> Call:
    examples = written("examples.csv", ["row,col", "2,2", "1,1"])
    return ["train", "spatial", "--examples", examples, "--word", "aslant", "-o", "a.yaml", "--steps", steps]


def generate(cells: int) -> Call:
    side = math.isqrt(cells)
    return ["world", "generate", "-o", "a.yaml", "--width", side, "--height", side, "--seed", SEED]


# What is timed, the unit and the smaller size, and the call for a size.
CASES: list[tuple[str, str, int, Callable[[int], Call]]] = [
    ("world generate", "cells", 100_000, generate),
    ("world import", "cells", 400_000, lambda n: ["world", "import", moving_ai_map(n), "-o", "a.yaml"]),
    ("world show", "cells", 90_000, lambda n: ["world", "show", far_trip(n)[-1]]),
    ("plan", "cells", 90_000, lambda n: ["plan", *far_trip(n)]),
    ("plan", "sentences", 20, lambda n: ["plan", tour(n)]),
    ("plan --explain", "cells", 90_000, lambda n: ["plan", *far_trip(n), "--explain"]),
    ("plan --picture", "cells", 90_000, lambda n: ["plan", *far_trip(n), "--picture", "a.svg"]),
    ("plan --pack", "entries", 200, lambda n: ["plan", "go to the bed", "--pack", pack(n)]),
    ("parse --tree", "sentences", 20, lambda n: ["parse", tour(n), "--tree"]),
    ("run", "cells", 10_000, lambda n: ["run", *far_trip(n)]),
    ("run", "sentences", 5, lambda n: ["run", tour(n)]),
    ("run --explore", "cells", 400, lambda n: ["run", *far_trip(n), "--explore"]),
    ("run --record a.gif", "cells", 1_000, lambda n: ["run", *far_trip(n), "--record", "a.gif"]),
    ("run --record a.mp4", "sentences", 2, lambda n: ["run", tour(n), "--record", "a.mp4"]),
    ("chat", "turns", 100, chat),
    ("chat --save", "lessons", 20, lessons),
    ("batch", "requests", 100, lambda n: ["batch", requests(n), *ONE]),
    ("batch", "worlds", 5, lambda n: ["batch", requests_in_worlds(n), *ONE]),
    ("batch --physics", "requests", 5, lambda n: ["batch", requests(n), "--physics", *ONE]),
    ("export pddl", "cells", 2_000, lambda n: ["export", "pddl", *far_trip(n)]),
    ("export nav2", "cells", 90_000, lambda n: ["export", "nav2", *far_trip(n)]),
    ("export ltl", "sentences", 20, lambda n: ["export", "ltl", tour(n)]),
    ("grammar check", "entries", 200, lambda n: ["grammar", "check", pack(n)]),
    ("grammar words", "entries", 200, lambda n: ["grammar", "words", "--pack", pack(n)]),
    ("grammar sample", "sentences", 100, lambda n: ["grammar", "sample", "-n", n, "--seed", SEED]),
    ("describe", "sentences", 2, lambda n: ["describe", tour(n)]),
    ("tasks", "tasks", 50, lambda n: ["tasks", "--count", n, "--seed", SEED, *ONE]),
    ("compare --report", "episodes", 5, lambda n: ["compare", "--episodes", n, "--report", "a.html", *ONE]),
    ("eval cleanup", "commands", 100, cleanup),
    ("eval temporal", "commands", 50, temporal),
    ("train lexicon", "demonstrations", 9, lambda n: ["train", "lexicon", demonstrations(n)]),
    ("train spatial", "steps", 20, spatial_word),
    ("train policy", "step", 1, lambda n: ["train", "policy", "--steps", n, "--episodes", 16]),
    ("train speaker", "steps", 2, lambda n: ["train", "speaker", "--steps", n, "--plans", n, "--routes", 1]),
    ("train parser", "steps", 2, lambda n: ["train", "parser", "--steps", n, "--samples", 20 * n]),
    ("train drift", "steps", 50, lambda n: ["train", "drift", "--steps", n, "--seeds", 1]),
    ("Robot()", "robots", 100, lambda n: python(f"for _ in range({n}): Robot().plan('go to the bed')")),
    ("Robot.plan", "calls", 100, lambda n: python(f"list(map(Robot().plan, {commands(n)}))")),
    ("Robot.say", "calls", 5, lambda n: python(f"list(map(Robot().say, {commands(n)}))")),
]


def corpus_cases(data: Path) -> list[tuple[str, str, int, Callable[[int], Call]]]:
    return [
        (
            "eval sail",
            "paragraphs",
            10,
            lambda n: ["eval", "sail", "--data", sail(data, n), "--shipped", *ONE],
        ),
        ("train ranker", "paragraphs", 10, lambda n: ["train", "ranker", sail(data, n), *ONE]),
    ]


def cpu_seconds(make: Callable[[int], Call], size: int, profile: bool = False) -> float:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        call = [str(part) for part in make(size)]
        profiler = ["-m", "cProfile", "-o", "profile"] * profile
        command = [sys.executable, *profiler, *(call if call == ["script.py"] else ["-m", "wayword", *call])]
        Path("stdin").touch()
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        ran = subprocess.run(command, input=Path("stdin").read_bytes(), capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if ran.returncode:  # a refusal is quick, and must not pass for speed
            print(f"Status {ran.returncode}: {(ran.stdout + ran.stderr).decode()[-300:]}", file=sys.stderr)
            return math.nan
        if profile:
            pstats.Stats("profile").sort_stats("cumulative").print_stats(r"wayword/(?!__main__|ui/cli)", 22)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument(
        "--data", type=Path, help="the folder of corpora, to time the commands that need SAIL"
    )
    parser.add_argument("--profile", action="store_true")
    options = parser.parse_args()
    print("| Command | Input | Seconds | Ten times the input | Ratio |\n|---|---|--:|--:|--:|")
    for name, unit, size, make in CASES + (corpus_cases(options.data.resolve()) if options.data else []):
        if not any(part in f"{name} {unit}" for part in options.names):
            continue
        if options.profile:
            cpu_seconds(make, 10 * size, profile=True)
        else:
            small, large = cpu_seconds(make, size), cpu_seconds(make, 10 * size)
            print(
                f"| `{name}` | {size:,} {unit} | {small:.1f} | {large:.1f} | {large / small:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
