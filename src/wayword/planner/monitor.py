"""Follow a temporal rule through a trace by progression.

What a rule still demands is kept in disjunctive normal form over its own subformulas, so there are
finitely many such demands, and seeing the same state twice changes nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from wayword.planner.formulas import (
    TRUE,
    And,
    AtMost,
    Formula,
    Next,
    Not,
    Or,
    Until,
    all_of,
    any_of,
    holds,
    is_timeless,
    negate,
    parts_of,
)
from wayword.world import State, World

Demand = frozenset[frozenset[Formula]]  # any one of these sets, with all of its formulas
MET: Demand = frozenset([frozenset()])
BROKEN: Demand = frozenset()


def demand_of(rule: Formula) -> Demand:
    return frozenset([frozenset([rule])])


def progress(demand: Demand, truth: Callable[[Formula], bool]) -> Demand:
    """What is still demanded after a state in which `truth` gives the timeless formulas' values."""
    known: dict[Formula, Demand] = {}

    def after(formula: Formula) -> Demand:
        if formula not in known:
            known[formula] = once(_core(formula))
        return known[formula]

    def once(formula: Formula) -> Demand:
        if is_timeless(formula):
            return MET if truth(formula) else BROKEN
        if isinstance(formula, Until):
            return _either([after(formula.release), _both([after(formula.hold), demand_of(formula)])])
        return (_both if isinstance(formula, And) else _either)(map(after, parts_of(formula)))

    return _either([_both([after(formula) for formula in clause]) for clause in demand])


def _core(formula: Formula) -> Formula:
    """The same formula with no `Next` or `AtMost` at its top."""
    if isinstance(formula, Not) and isinstance(formula.part, Next | AtMost):
        return negate(_core(formula.part))
    if isinstance(formula, AtMost) and formula.times:  # one occasion at a time, so that demands stay small
        inside, outside = formula.part, negate(formula.part)
        leaves = Until(inside, all_of([outside, AtMost(inside, formula.times - 1)]), weak=True)
        return Until(outside, all_of([inside, leaves]), weak=True)
    return formula.expanded if isinstance(formula, Next | AtMost) else formula


def _either(demands: Iterable[Demand]) -> Demand:
    clauses: set[frozenset[Formula]] = set()
    for demand in demands:
        if demand == MET:
            return MET
        clauses |= demand
    return frozenset(clause for clause in clauses if not any(other < clause for other in clauses))


def _both(demands: Iterable[Demand]) -> Demand:
    result = MET
    for demand in demands:
        if not (result := _either([frozenset(a | b for a in result for b in demand)])):
            break
    return result


@lru_cache(maxsize=256)
def watched(rule: Formula) -> tuple[Formula, ...]:
    """The timeless formulas whose values `progress` asks for."""
    waiting, seen = [rule], dict[Formula, bool]()
    while waiting:
        if (formula := _core(waiting.pop())) not in seen:
            seen[formula] = is_timeless(formula)
            waiting += () if seen[formula] else parts_of(formula)
    return tuple(formula for formula, timeless in seen.items() if timeless)


def as_formula(demand: Demand) -> Formula:
    return any_of(all_of(clause) for clause in demand)


def at_rest(formula: Formula) -> Formula:
    """The timeless formula that holds where standing still for ever would keep the rule."""
    if isinstance(formula, AtMost):
        return TRUE if formula.times else negate(formula.part)
    if isinstance(formula, Not) and isinstance(formula.part, AtMost):
        return negate(at_rest(formula.part))
    formula = _core(formula)
    if isinstance(formula, Until):
        return any_of([at_rest(formula.release), *([at_rest(formula.hold)] if formula.weak else [])])
    if isinstance(formula, And | Or):
        return (all_of if isinstance(formula, And) else any_of)([at_rest(part) for part in formula.parts])
    return formula


def remaining(rule: Formula, world: World, trace: Iterable[State]) -> Formula:
    """What a standing rule still asks once the robot has been through these states."""
    demand = demand_of(rule)
    for state in trace:
        demand = progress(demand, partial(holds, world=world, state=state))
    return as_formula(demand)
