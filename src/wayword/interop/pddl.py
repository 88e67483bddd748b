"""A constraint as a PDDL 2.2 domain and problem, whose cheapest plan is as long as Wayword's.

The robot's actions cost one each. The stages of the constraint's automaton are flags, and free actions
move between them. Each stage also says what may be handled there, since a classical planner would
otherwise move things that nobody mentioned, or do a later step first.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from wayword.errors import WaywordError
from wayword.interop.pddl_actions import Schema, robot_actions
from wayword.interop.pddl_world import PREDICATES, Vocabulary, all_true, any_true
from wayword.planner import Plan
from wayword.planner.automaton import DONE, Automaton, Edge, Stage, observe
from wayword.planner.constraints import Constraint, Do, Patrol, walk
from wayword.planner.formulas import FALSE, TRUE, Formula, all_of, any_of, negate
from wayword.planner.monitor import Demand, watched
from wayword.planner.needs import Placement, Wishes, alternatives
from wayword.world import State, World
from wayword.world.rules import PICK

MOST_STAGES = 5_000
MOST_CONDITIONS = 10  # that the rules in force may watch at once


@dataclass(frozen=True)
class Pddl:
    domain: str
    problem: str


def to_pddl(world: World, start: State, constraint: Constraint, plan: Plan | None = None) -> Pddl:
    """If `plan` is not proved shortest, whatever it moves may be moved at any time."""
    if any(isinstance(part, Patrol) for part in walk(constraint)):
        raise WaywordError("PDDL cannot express an endless patrol; ask for a number of rounds")
    unproved = plan.actions if plan and not plan.shortest else ()
    loose = [action.partition(" ")[2] for action in unproved if action.startswith(PICK)]
    words = Vocabulary(world, start, constraint, loose)
    stages = _Stages(words, Automaton(constraint), Wishes(world, constraint), frozenset(loose))
    stepping = list(stages.actions())
    acting = [stages.guarded(schema) for schema in robot_actions(words, stages.sites)]
    domain = [
        "(define (domain wayword)",
        f"  (:requirements :adl :action-costs{' :derived-predicates' * words.nested})",
        "  (:types cell heading thing mark)",
        f"  (:constants north east south west - heading {words.constants()}",
        f"    {' '.join(stages.marks())} - mark)",
        f"  (:predicates {PREDICATES}",
        "    (stage ?m - mark) (rules ?m - mark) (due ?m - mark) (acts-freely) (done)",
        *(f"    {line}" for line in words.predicates()),
        "  )",
        "  (:functions (total-cost))",
        *words.axioms(),
        *(schema.text() for schema in (*acting, *stepping)),
        ")\n",
    ]
    problem = [
        "(define (problem request) (:domain wayword)",
        f"  (:objects {' '.join(words.cells())} - cell)",
        "  (:init",
        *(f"    {fact}" for fact in (*sorted(stages.flags[stages.automaton.start]), *words.initial())),
        "    (= (total-cost) 0))",
        "  (:goal (done))",
        "  (:metric minimize (total-cost)))\n",
    ]
    return Pddl("\n".join(domain), "\n".join(problem))


class _Watch(NamedTuple):
    """The rules in force at a stage."""

    flag: str
    steady: Formula  # where they stay as they are
    shifts: dict[tuple[Demand, ...], Formula]  # what they can move on to, and where


class _Stages:
    """Every stage of the automaton, with its flags and the free actions that lead from it."""

    def __init__(
        self, words: Vocabulary, automaton: Automaton, wishes: Wishes, loose: frozenset[str]
    ) -> None:
        self.words, self.automaton, self.wishes, self.loose = words, automaton, wishes, loose
        self.names: dict[Stage, int] = {}
        self.sites: dict[Placement, str] = {}  # each with the flag that is up while it is due
        self.flags: dict[Stage, set[str]] = {}
        self._rules: dict[object, _Watch] = {}
        self._ways: list[tuple[Stage, Edge | Formula, Stage]] = []
        waiting = [automaton.start]
        while waiting:
            if (stage := waiting.pop()) in self.names:
                continue
            self.names[stage] = len(self.names)
            if len(self.names) > MOST_STAGES:
                raise WaywordError(
                    f"PDDL would need over {MOST_STAGES:,} stages for this; put fewer goals in any order"
                )
            shifts = self._watch(stage).shifts.items()
            ways: list[tuple[Edge | Formula, Stage]] = [
                (edge, automaton.follow(stage, edge)) for edge in stage.edges
            ]
            ways += [(guard, automaton.with_demands(stage, demands)) for demands, guard in shifts]
            self._ways += [(stage, way, onward) for way, onward in ways]
            self.flags[stage] = set(self._raised(stage))
            waiting += [onward for _, onward in ways]

    def marks(self) -> list[str]:
        """The flags' arguments. With a predicate for each flag, the search for invariants would not end."""
        counts = {"s": len(self.names), "r": len(self._rules), "d": len(self.sites)}
        return [f"{letter}{number}" for letter, count in counts.items() for number in range(count)]

    def _watch(self, stage: Stage) -> _Watch:
        if stage.rules not in self._rules:
            formulas: list[Formula] = []  # without their opposites
            for formula in (x for rule, _ in stage.rules for x in watched(rule)):
                if formula not in (TRUE, FALSE, *formulas, *map(negate, formulas)):
                    formulas.append(formula)
            outcomes: dict[tuple[Demand, ...] | None, list[Formula]] = {}
            if len(formulas) > MOST_CONDITIONS:
                raise WaywordError(f"PDDL cannot follow rules with over {MOST_CONDITIONS} conditions at once")
            for values in product((True, False), repeat=len(formulas)):
                seen = dict(zip(formulas, values, strict=True))
                where = all_of(x if value else negate(x) for x, value in seen.items())
                truth = {TRUE: True, FALSE: False, **seen, **{negate(x): not seen[x] for x in seen}}
                outcomes.setdefault(observe(stage, truth.__getitem__), []).append(where)
            steady = any_of(outcomes.pop(tuple(demand for _, demand in stage.rules), []))
            shifts = {demands: any_of(wheres) for demands, wheres in outcomes.items() if demands is not None}
            self._rules[stage.rules] = _Watch(f"(rules r{len(self._rules)})", steady, shifts)
        return self._rules[stage.rules]

    def _raised(self, stage: Stage) -> Iterator[str]:
        yield "(done)" if stage.mark is DONE else f"(stage s{self.names[stage]})"
        yield self._watch(stage).flag
        if not stage.wanders:
            return
        yield "(acts-freely)"
        needs, name = self.wishes.needs(stage, any_turn=False), self.words.name
        pickable = {*needs.reasons, *self.words.keys, *self.loose} & self.words.movable
        yield from (f"(may-pick {name(thing)})" for thing in pickable)
        for thing in self.words.movable:
            asked = needs.empties or thing in needs.sought or thing in self.loose
            if asked or (pickable - {thing} and thing not in needs.wanted):
                yield f"(may-drop {name(thing)})"
        due = [x for edge in stage.edges for x in alternatives(edge.guard) if isinstance(x, Placement)]
        yield from (self.sites.setdefault(x, f"(due d{len(self.sites)})") for x in (*due, *needs.sites))
        yield from (f"(may-shut {name(door)})" for door in needs.shuts)
        yield from (f"(opens-later {name(door)})" for door in needs.postponed)

    def guarded(self, schema: Schema) -> Schema:
        """No action leaves a state that breaks a rule, or that a rule has yet to take note of."""
        watches = (self._watch(stage) for stage in self.names if stage.wanders)
        steady = {watch.flag: watch.steady for watch in watches}
        kept = [all_true([flag, self.words.say(where)]) for flag, where in steady.items()]
        return replace(schema, needs=("(acts-freely)", any_true(kept), *schema.needs))

    def actions(self) -> Iterator[Schema]:
        for number, (stage, way, onward) in enumerate(self._ways):
            before, after = self.flags[stage], self.flags[onward]
            swap = (*sorted(after - before), *(f"(not {flag})" for flag in sorted(before - after)))
            for schema in self._steps(stage, way):
                needs = (f"(stage s{self.names[stage]})", *schema.needs)
                yield replace(
                    schema, name=f"{schema.name}-{number}", needs=needs, effects=(*schema.effects, *swap)
                )

    def _steps(self, stage: Stage, edge: Edge | Formula) -> list[Schema]:
        if not isinstance(edge, Edge):  # the rules move on where this holds
            return [Schema("note", (self.words.say(edge),))]
        steady = self.words.say(self._watch(stage).steady)
        if not isinstance(edge.step, Do):
            return [Schema("reach" if edge.step else "go-on", (steady, self.words.say(edge.guard)))]
        verb, _, thing = edge.step.action.partition(" ")
        this = [f"(= ?t {self.words.name(thing)})"] if thing else []
        fitting = [schema for schema in robot_actions(self.words, None) if schema.verb == verb]
        return [replace(schema, needs=(steady, *this, *schema.needs)) for schema in fitting]
