"""Plan: try the plain search first, allow more only when it fails, and say why if nothing works."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from wayword import limits
from wayword.planner.constraints import (
    Choice,
    Constraint,
    During,
    Reach,
    Step,
    children,
    rebuilt,
    subgoals,
    walk,
)
from wayword.planner.events import Liberties
from wayword.planner.facts import On, Within
from wayword.planner.flood import FAR
from wayword.planner.formulas import Formula, Not, facts_in, invariant
from wayword.planner.plans import Plan
from wayword.planner.refinement import Refinement, Setting
from wayword.planner.search import Effort, GaveUp
from wayword.planner.tours import in_batches
from wayword.world import State, World

__all__ = ["Failure", "GaveUp", "Plan", "attempt", "solve"]

EXACT_SUBGOALS = 12  # in any order; past this a beam's plan will do
_WIDEST_BEAM = 48
_BEAM_VISITS = 1_500
_BEAM_POSES = 2**27
_PROOF_VISITS = 3_000  # unless the goals are in any order, where a proof may take half the time
_FLOOR_GOALS = 3  # with more things than this to liberties on the floor, such a proof is out of reach


@dataclass(frozen=True)
class Failure:
    step: Step | None  # the first that cannot be done
    rules: tuple[During, ...] = ()  # without these there would be a plan
    obstacles: tuple[str, ...] = ()  # or else without these doors or things


def attempt(
    world: World,
    start: State,
    constraint: Constraint,
    seconds: float = limits.SEARCH_SECONDS,
    clears: frozenset[str] = frozenset(),
) -> Plan | Failure:
    """One quick search, in which only `clears` may be moved out of the way. A failure proves nothing."""
    solver = _Solver(Setting(world, start, time.monotonic() + seconds), constraint)
    return solver.quick.plan(Liberties(clears, relays=bool(clears)), solver.beam) or Failure(
        solver.quick.stuck
    )


def solve(
    world: World,
    start: State,
    constraint: Constraint,
    seconds: float = limits.SEARCH_SECONDS,
    why: bool = True,
) -> Plan | Failure:
    """Raises GaveUp after `seconds`. With `why` off, a failure names only its step."""
    if clash := _forbidden_goal(constraint, {}):
        return clash
    setting = Setting(world, start, time.monotonic() + seconds)
    result = _Solver(setting, constraint).solve(proves=True)
    try:
        return _explained(setting, constraint, result) if why and isinstance(result, Failure) else result
    except GaveUp:
        return result


def _forbidden_goal(constraint: Constraint, bans: dict[Formula, During]) -> Failure | None:
    """A thing must be put just where a rule says it never is. A search would try every other move first."""
    while isinstance(constraint, During):
        if isinstance(kept := invariant(constraint.rule), Not) and isinstance(kept.part, On | Within):
            bans = bans | {kept.part: constraint}
        constraint = constraint.body
    if isinstance(constraint, Reach) and constraint.goal in bans:
        return Failure(constraint, (bans[constraint.goal],))
    parts = () if isinstance(constraint, Choice) else children(constraint)
    return next(filter(None, (_forbidden_goal(part, bans) for part in parts)), None)


class _Solver:
    """`exact` searches the constraint as given; `quick` is the same, or has its many goals in batches."""

    def __init__(self, setting: Setting, constraint: Constraint) -> None:
        self.setting, self.constraint = setting, constraint
        self.exact = Refinement(setting, constraint)
        many = self.exact.automaton.breadth > EXACT_SUBGOALS
        batched = in_batches(constraint, setting.terrains, setting.start) if many else constraint
        self.quick = self.exact if batched is constraint else Refinement(setting, batched)
        self._crossings: dict[frozenset[str], frozenset[str] | None] = {}
        # How deep the search goes; 0 if every action is dictated.
        self.levels = subgoals(constraint) and max(subgoals(constraint), self.exact.wishes.placements)
        width = min(_BEAM_VISITS, _BEAM_POSES // setting.poses) // max(self.levels, 1)
        self.beam = self._effort(min(max(width, 1), _WIDEST_BEAM))

    def _effort(self, width: int) -> Effort:
        return Effort(width, _BEAM_VISITS + 8 * width * self.levels) if self.levels else Effort()

    def solve(self, proves: bool) -> Plan | Failure:
        if plan := self.quick.plan(Liberties(), self.beam):
            if self.quick is not self.exact:
                return replace(plan, shortest=False)
            return self._proved(plan) if proves and not plan.shortest else plan
        failure, exhaustive = Failure(self.quick.stuck), self.quick.exhaustive
        if not self.levels:
            return failure
        if hopeless := self._hopeless():
            return hopeless
        for searches, liberties, effort in self._last_resorts(exhaustive):
            if plan := searches.plan(liberties, effort):
                return replace(plan, shortest=False)
            if searches is self.exact and liberties.tracked is None and searches.exhaustive:
                break
        return failure

    def _proved(self, plan: Plan) -> Plan:
        """Search all that the beam skipped, for a shorter plan or the proof that there is none."""
        breadth, deadline = self.exact.automaton.breadth, self.setting.deadline
        if breadth > EXACT_SUBGOALS or not self.exact.provable:
            return plan
        goals = [part.goal for part in walk(self.constraint) if isinstance(part, Reach)]
        on_floor = {fact.thing for goal in goals for fact in facts_in(goal) if isinstance(fact, Within)}
        effort = Effort(visits=FAR if breadth and len(on_floor) <= _FLOOR_GOALS else _PROOF_VISITS)
        self.setting.deadline = (time.monotonic() + deadline) / 2
        try:
            return self.exact.plan(Liberties(), effort, plan) or plan
        except GaveUp:
            return plan

    def crossing(self, tolls: frozenset[str]) -> frozenset[str] | None:
        """Those of the obstacles that a plan would go through if it could, and if it had pockets.

        If none is found and `exact.exhaustive` is set, there is no plan in the real world either.
        """
        if tolls not in self._crossings:
            crossed = self.quick.crossing(Liberties(tolls=tolls), self.beam)
            if crossed is None:
                liberties = Liberties(relays=True, keeps_keys=True, any_turn=True, tolls=tolls, pockets=True)
                crossed = self.exact.crossing(liberties, self.beam._replace(width=FAR))
            self._crossings[tolls] = crossed
        return self._crossings[tolls]

    def fewest(
        self, obstacles: frozenset[str], besides: frozenset[str] = frozenset()
    ) -> frozenset[str] | None:
        """A set of the obstacles, none of them spare, through which there would be a plan."""
        if (crossed := self.crossing(obstacles | besides)) is None:
            return None
        fewest = crossed - besides
        for name in sorted(fewest):
            if name in fewest and (fewer := self.crossing(fewest - {name} | besides)) is not None:
                fewest = fewer - besides
        return fewest

    def _hopeless(self) -> Failure | None:
        """One goal that is out of reach settles it, without a search through every order of the rest."""
        goals = dict.fromkeys(_each_alone(self.constraint)) if self.levels > 1 else {}
        for solver in chain((_Solver(self.setting, goal) for goal in goals), [self]):
            if solver is not self and solver.exact.wishes.finds_things and self.exact.wishes.moves_things:
                continue  # another step may bring the thing within reach
            if solver.crossing(self.setting.portable) is None and solver.exact.exhaustive:
                return Failure(solver.exact.stuck)
        return None

    def _last_resorts(self, exhaustive: bool) -> Iterator[tuple[Refinement, Liberties, Effort]]:
        """Ever more liberties, ending with a search that misses no plan."""
        portable = self.setting.portable
        if blocking := self.fewest(portable) or frozenset():
            yield self.quick, Liberties(clears=blocking), self.beam
        elif not exhaustive:
            yield self.quick, Liberties(), self._effort(2)  # narrower, in case the first was swamped
            yield self.quick, Liberties(), self._effort(8 * self.beam.width)
        relaying = Liberties(clears=blocking, relays=True, keeps_keys=True)
        yield self.quick, replace(relaying, keeps_keys=False), self.beam
        yield self.quick, relaying, self.beam
        yield self.quick, replace(relaying, clears=portable), self.beam
        yield self.exact, replace(relaying, any_turn=True), self.beam
        anything = replace(relaying, clears=portable, any_turn=True, tracked=None, swaps=False)
        for effort in (self._effort(8), self._effort(256), Effort()):
            yield self.exact, anything, effort


def _each_alone(constraint: Constraint, outermost: bool = True) -> Iterator[Constraint]:
    """Each goal that must be reached, under the prohibitions that hold throughout."""
    if isinstance(constraint, Reach):
        yield constraint
    elif isinstance(constraint, During):
        binds = outermost and invariant(constraint.rule) is not None
        for goal in _each_alone(constraint.body, outermost):
            yield replace(constraint, body=goal) if binds else goal
    elif not isinstance(constraint, Choice):
        for part in children(constraint):
            yield from _each_alone(part, outermost and len(children(constraint)) == 1)


def _explained(setting: Setting, constraint: Constraint, failure: Failure) -> Failure:
    """The failure with the fewest rules, or else obstacles, that are to blame."""
    scopes = [part for part in walk(constraint) if isinstance(part, During)]
    unruled = _Solver(setting, _without(constraint, scopes))
    result = unruled.solve(proves=False) if scopes else failure
    if isinstance(result, Plan):
        for scope in list(scopes):
            others = [other for other in scopes if other is not scope]
            if others and _has_plan(setting, _without(constraint, others)):
                scopes = others
        return replace(failure, rules=tuple(scopes))
    world, portable = setting.world, setting.portable
    fixed = (frozenset(world.standing.values()) - portable - frozenset(world.doors)) | setting.locked
    obstacles = unruled.fewest(fixed, portable) or unruled.fewest(portable)
    return replace(result, obstacles=tuple(sorted(obstacles or ())))


def _has_plan(setting: Setting, constraint: Constraint) -> bool:
    return isinstance(_Solver(setting, constraint).solve(proves=False), Plan)


def _without(constraint: Constraint, scopes: list[During]) -> Constraint:
    lifted = {id(scope.rule) for scope in scopes}
    return rebuilt(
        constraint, lambda part: part.body if isinstance(part, During) and id(part.rule) in lifted else part
    )
