"""Plan in a world that is partly known: do the command if it can be done, or else go and look."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from wayword.planner import Failure, Plan, attempt, solve
from wayword.planner.constraints import (
    AnyOrder,
    Constraint,
    During,
    InOrder,
    Reach,
    Step,
    children,
    in_order,
    walk,
)
from wayword.planner.facts import PoseFact
from wayword.planner.formulas import FALSE, And, Formula, Or, Until
from wayword.robot.replanning import checked
from wayword.world import Mask, State, World


@dataclass(frozen=True, eq=False)
class Lookout(PoseFact):
    """At a pose from which there is something new to see."""

    where: Mask  # [y, x, heading]

    def holds(self, world: World, state: State) -> bool:
        return bool(self.where[state.cell[1], state.cell[0], state.heading])

    def poses(self, world: World, layout: object) -> Mask:
        return self.where


@dataclass(frozen=True)
class Situation:
    """What the robot knows, and the plans that it can make from that. Each has passed the checker."""

    world: World
    state: State
    seconds: float
    clutter: frozenset[str] = frozenset()  # what may be moved out of the way sooner than as a last resort

    def onward(self, constraint: Constraint, lookouts: Callable[[], Iterable[Lookout]]) -> Plan | Failure:
        """Lookouts come best first. The planner tries everything only when nothing simple is left."""
        for thorough in (False, True):
            outcome = self.plan(constraint, thorough)
            if isinstance(outcome, Plan):
                return outcome
            if search := self.search(constraint, outcome.step, lookouts(), thorough):
                return search
        return outcome

    def search(
        self, constraint: Constraint, stuck: Step | None, lookouts: Iterable[Lookout], thorough: bool = False
    ) -> Plan | None:
        """Do what comes before the stuck step, and then go to a lookout under the rules of that step."""
        if goal := _last_goal(constraint, stuck):
            for lookout in lookouts:
                outcome = self.plan(_cut_short(constraint, goal, Reach(lookout)), thorough)
                if isinstance(outcome, Plan):
                    return outcome
        return None

    def plan(self, constraint: Constraint, thorough: bool = False) -> Plan | Failure:
        if isinstance(constraint, Reach) and constraint.goal == FALSE:
            return Failure(constraint)
        request = self.world, self.state, constraint, self.seconds
        outcome = solve(*request, why=False) if thorough else attempt(*request)
        if isinstance(outcome, Failure) and self.clutter and not thorough:
            outcome = attempt(*request, self.clutter)
        return checked(self.world, self.state, outcome, constraint) if isinstance(outcome, Plan) else outcome


def is_search(plan: Plan) -> bool:
    return any(isinstance(step, Reach) and isinstance(step.goal, Lookout) for _, step in plan.steps)


def _last_goal(constraint: Constraint, stuck: Step | None) -> Reach | None:
    """The last step, up to the stuck one, at which the robot is free to roam."""
    goal = None
    for part in walk(constraint):
        goal = part if isinstance(part, Reach) else goal
        if part is stuck:
            break
    return goal


def _cut_short(constraint: Constraint, goal: Reach, instead: Reach) -> Constraint:
    """The constraint up to a goal, which is replaced."""
    if constraint is goal or isinstance(constraint, AnyOrder):
        return instead
    parts = children(constraint)
    index = next(i for i, part in enumerate(parts) if any(inner is goal for inner in walk(part)))
    cut = _cut_short(parts[index], goal, instead)
    if isinstance(constraint, During):
        return replace(constraint, body=cut, rule=_safety(constraint.rule))
    return in_order([*parts[:index], cut]) if isinstance(constraint, InOrder) else cut


def _safety(rule: Formula) -> Formula:
    """What a rule forbids. What it demands some day can wait until the search is over."""
    if isinstance(rule, Until):
        return Until(_safety(rule.hold), _safety(rule.release), weak=True)
    return type(rule)(tuple(map(_safety, rule.parts))) if isinstance(rule, And | Or) else rule
