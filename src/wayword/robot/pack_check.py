"""Check a pack: load it, audit its grammar, and run its examples in a world."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wayword.errors import InputError
from wayword.parser import Pack
from wayword.parser.audit import Finding, audit
from wayword.parser.pack import load_pack
from wayword.parser.validation import BrokenPack
from wayword.robot.reply import Reply
from wayword.robot.robot import Robot
from wayword.world import World


class Report(NamedTuple):
    findings: list[Finding]
    summary: str

    @property
    def status(self) -> int:
        levels = {finding.level for finding in self.findings}
        return 2 if "error" in levels else int("warning" in levels)


def check_pack(path: Path, world: World, others: Sequence[Path] = ()) -> Report:
    """`others` are the packs that it builds on."""
    world = replace(world, packs=tuple(x for x in world.packs if Path(x).resolve() != path.resolve()))
    without = Robot(world, physics=False, packs=[x for x in others if x.resolve() != path.resolve()])
    try:
        robot = Robot(world, physics=False, packs=[*without.language.packs, load_pack(path)])
    except InputError as error:
        faults = error.faults if isinstance(error, BrokenPack) else [error]
        return Report([Finding(x.source, x.line, "error", x.cause) for x in faults], f"{path} does not load.")
    pack = robot.language.packs[-1]
    failed = list(_failed_examples(pack, robot))
    findings = [*audit(pack, robot.language.parser, without.language.parser), *failed]
    counts = Counter(finding.level for finding in findings)
    summary = (
        f"{path}: {len(pack.examples) - len(failed)} of {len(pack.examples)} examples pass;"
        f" errors: {counts['error']}, warnings: {counts['warning']}."
    )
    return Report(sorted(findings, key=lambda finding: finding.line or 0), summary)


def _failed_examples(pack: Pack, robot: Robot) -> Iterator[Finding]:
    for say, same_as, file, line in pack.examples:
        got, wanted = robot.plan(say), robot.plan(same_as)
        refused = [(text, x) for text, x in ((say, got), (same_as, wanted)) if x.status == "not_understood"]
        if refused:
            yield Finding(
                file, line, "error", f"the example {refused[0][0]!r} fails: {refused[0][1].message}"
            )
        elif got.meaning != wanted.meaning and not (got.ok and _outcome(got) == _outcome(wanted)):
            sides = [
                f"{text!r} means {x.meaning} ({x.message})" for text, x in ((say, got), (same_as, wanted))
            ]
            yield Finding(file, line, "error", f"the example fails: {sides[0]}, but {sides[1]}")


def _outcome(reply: Reply) -> object:
    """Two meanings that are written differently are the same if they come to the same, and to something."""
    if reply.actions:
        return reply.status, reply.actions, reply.answer
    comes_to_nothing = reply.answer is None and not reply.ltl
    return reply.status, reply.meaning if comes_to_nothing else (reply.answer, reply.ltl)
