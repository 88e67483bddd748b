"""The two seams of the pipeline: where readings come from, and who finds the actions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from wayword.parser import Parser, Reading, Token
from wayword.planner import Failure, Plan
from wayword.planner.constraints import Constraint
from wayword.world import State, World


class Proposal(Reading):
    """A reading that the grammar did not find. A reader scores it by its log-probability."""


class Reader(Protocol):
    def read(self, sentence: Sequence[Token], parser: Parser) -> list[Proposal]:
        """Meanings for a sentence that the parser refuses, in the words of its world; best first."""


class Agent(Protocol):
    def plan(self, world: World, state: State, text: str, constraint: Constraint | None) -> Plan | Failure:
        """Actions for a command. `constraint` is its meaning, or None if the grammar refused it."""
