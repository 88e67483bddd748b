"""Put a draft's steps and rules together as the one constraint that the planner solves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wayword.grounding.draft import Rule
from wayword.planner.constraints import Constraint, During, Reach, in_order, walk
from wayword.planner.formulas import TRUE, And, AtMost, Formula, Next, Or, Until, negate, parts_of


def goals_in(steps: Iterable[Constraint]) -> list[Formula]:
    return [part.goal for step in steps for part in walk(step) if isinstance(part, Reach)]


def _stops(steps: Iterable[Constraint]) -> list[Formula]:
    return [part for goal in goals_in(steps) for part in (goal.parts if isinstance(goal, And) else (goal,))]


def in_itinerary(rule: Rule, steps: Sequence[Constraint]) -> Rule:
    """To avoid a place that is itself one of the stops means "not yet", or "not again"."""
    if rule.avoids is None or rule.standing:
        return rule
    stops = [rule.avoids in _stops([step]) for step in steps]
    if not any(stops):
        return rule
    first = stops.index(True)
    if first >= rule.position and first > 0 and (before := goals_in(steps[: rule.position or first])):
        return rule._replace(formula=Until(negate(rule.avoids), before[-1], weak=True), scope=None)
    if first < rule.position - 1:
        visits = sum(stops)
        return rule._replace(formula=AtMost(rule.avoids, visits), scope=None)
    return rule


def assemble(steps: Sequence[Constraint], rules: Iterable[Rule], orders: Iterable[Rule] = ()) -> Constraint:
    rules = [in_itinerary(rule, steps) for rule in rules]
    blocks = {
        index: (index + 1, step) for index, step in enumerate(steps)
    }  # by first step: its end, and itself
    for rule in sorted(
        (rule for rule in rules if rule.scope),
        key=lambda rule: rule.scope[1] - rule.scope[0] if rule.scope else 0,
    ):
        assert rule.scope
        covered = [
            first for first in sorted(blocks) if first < rule.scope[1] and blocks[first][0] > rule.scope[0]
        ]
        if covered:
            inner = [blocks.pop(first) for first in covered]
            blocks[covered[0]] = (
                inner[-1][0],
                During(in_order(part for _, part in inner), rule.formula, rule.text),
            )
    whole = [*(rule for rule in rules if not rule.scope), *orders]
    body = in_order(blocks[first][1] for first in sorted(blocks))
    if steps and any(_has_debts(rule.formula) for rule in whole):
        body = in_order([body, Reach(TRUE)])
    for rule in whole:
        body = During(body, rule.formula, rule.text)
    return body


def _has_debts(rule: Formula) -> bool:
    """Whether a rule can call for more moves once the last step is done."""
    if isinstance(rule, Until | And | Or):
        return (isinstance(rule, Until) and not rule.weak) or any(map(_has_debts, parts_of(rule)))
    return isinstance(rule, Next)
