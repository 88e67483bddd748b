"""The two seams of the pipeline: where readings come from, and who finds the actions."""

from __future__ import annotations

from typing import Protocol

from wayword.parser import Reading
from wayword.planner import Failure, Plan
from wayword.planner.constraints import Constraint
from wayword.world import State, World


class Reader(Protocol):
    def read(self, sentence: str, world: World) -> list[Reading]:
        """Scored meanings for a sentence that the grammar refuses, best first."""


class Agent(Protocol):
    def plan(self, world: World, state: State, text: str, constraint: Constraint | None) -> Plan | Failure:
        """Actions for a command. `constraint` is its meaning, or None if the grammar refused it."""
