"""The sentences of all three corpora in one form: a world, a text, and a test of the reply."""

from __future__ import annotations

from functools import cache, partial
from pathlib import Path

from wayword.evaluation.commands import Case, cleanup_case, temporal_case
from wayword.evaluation.corpora import (
    Route,
    Split,
    cleanup_commands,
    sail_sentences,
    temporal_commands,
)
from wayword.robot.reply import Reply
from wayword.world import load_world


def corpora(data: Path, split: Split) -> dict[str, list[Case]]:
    """Those that the folder has. It must have SAIL."""
    world = cache(load_world)
    routes = sail_sentences(data, split)
    found = {"sail": [Case(world(r.map), r.text, partial(_arrives, r), r, r.start) for r in routes]}
    for name, read, case in (
        ("cleanup", cleanup_commands, cleanup_case),
        ("temporal", temporal_commands, temporal_case),
    ):
        if (data / f"{name}.csv").exists():
            found[name] = [case(command) for command in read(data, split)]
    return found


def _arrives(route: Route, reply: Reply) -> bool:
    return reply.status == "done" and route.reached(*reply.trace[-1][:2])
