"""Put a draft's steps and rules together as the one constraint that the planner solves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wayword.grounding import itinerary
from wayword.grounding.draft import Context, Draft, Rule, settled
from wayword.grounding.reference import everyone
from wayword.grounding.stops import is_room, stops_in
from wayword.planner import Plan, solve
from wayword.planner.constraints import Constraint, During, Reach, in_order
from wayword.planner.facts import In, Within
from wayword.planner.formulas import TRUE, And, Formula, Next, Or, Until, all_of, holds, parts_of
from wayword.planner.ltl import to_ltl
from wayword.world.state import default_traits


def finished(context: Context, draft: Draft) -> Draft:
    """Settle what only the whole utterance can. What the words merely suggest is kept if a plan allows it."""
    draft = _set_down(itinerary.presupposed(draft) if context.guess else draft)
    if not draft.steps:
        return draft._replace(rules=tuple(rule for rule in draft.rules if rule.formula != TRUE))
    if not draft.rules and not draft.links:
        return draft
    draft = itinerary.merged(draft)
    rules: list[Rule] = []
    for rule in _sparing_the_goals(context, draft):
        rules += (itinerary.once_each if rule.sense == "once_each" else itinerary.fitted)(rule, draft.steps)
    draft = draft._replace(rules=tuple(rules))
    literal = draft._replace(rules=tuple(rule for rule in rules if not rule.implied))
    fuller = itinerary.standard(draft) or draft
    if fuller.rules == literal.rules or _is_possible(context, fuller) or not _is_possible(context, literal):
        return fuller
    return literal


def _set_down(draft: Draft) -> Draft:
    """Sent to a room with a piece of furniture, the robot puts it down there rather than stand holding it."""
    carried = everyone(draft.carrying)
    if len(carried) != 1 or "surface" not in default_traits(carried[0].thing.kind) or not draft.steps:
        return draft
    last, thing = draft.steps[-1], carried[0].thing
    rooms = [stop for stop in stops_in([last]) if isinstance(stop, In) and is_room(stop)]
    if not isinstance(last, Reach) or not rooms:
        return draft
    goal = all_of([rooms[0], Within(thing.id, rooms[0].region)])
    step = Reach(goal, f"put the {thing.kind} in the {rooms[0].region.name}")
    return draft._replace(steps=(*draft.steps[:-1], step), carrying=())


def whole_constraint(context: Context, draft: Draft, orders: Sequence[Rule]) -> Constraint:
    """The robot ends where it was sent, if it can do all that the rules call for on the way."""
    ending = assemble(draft.steps, draft.rules, orders, onward=False)
    if not _goes_on(draft.steps, [*draft.rules, *orders]) or _has_plan(context, ending):
        return ending
    return assemble(draft.steps, draft.rules, orders)


def _is_possible(context: Context, draft: Draft) -> bool:
    return _has_plan(context, assemble(draft.steps, draft.rules, context.orders))


def _has_plan(context: Context, constraint: Constraint) -> bool:
    plan = solve(context.atlas.world, context.start, constraint, context.seconds / 3, why=False)
    return isinstance(plan, Plan)


def _sparing_the_goals(context: Context, draft: Draft) -> list[Rule]:
    """ "Only through the hallway" does not bar the rooms where the steps end."""
    if not any(rule.sense == "only" for rule in draft.rules):
        return list(draft.rules)
    states, stops = [context.start], stops_in(draft.steps)
    for step in draft.steps:
        states.append(settled(context, Draft(states[-1], steps=(step,))).state)

    def is_needed(room: Formula) -> bool:
        return room in stops or any(holds(room, context.atlas.world, state) for state in states[1:])

    return [
        r for r in draft.rules if r.sense != "only" or r.standing or not (r.avoids and is_needed(r.avoids))
    ]


def assemble(
    steps: Sequence[Constraint], rules: Iterable[Rule], orders: Iterable[Rule] = (), onward: bool = True
) -> Constraint:
    """With `onward`, the robot may go on after the last step, to do what a rule still calls for."""
    rules = list(rules)
    blocks = {
        index: (index + 1, step) for index, step in enumerate(steps)
    }  # by first step: its end, and itself
    scoped = [(rule.scope, rule) for rule in rules if rule.scope and rule.scope[0] < rule.scope[1]]
    for (start, end), rule in sorted(scoped, key=lambda pair: pair[0][1] - pair[0][0]):
        if covered := [first for first in sorted(blocks) if first < end and blocks[first][0] > start]:
            inner = [blocks.pop(first) for first in covered]
            body = in_order(part for _, part in inner)
            blocks[covered[0]] = inner[-1][0], During(body, rule.formula, rule.text)
    whole = [*(rule for rule in rules if not rule.scope), *orders]
    body = in_order(blocks[first][1] for first in sorted(blocks))
    if onward and _goes_on(steps, whole):
        body = in_order([body, Reach(TRUE)])
    for rule in whole:
        body = During(body, rule.formula, rule.text)
    return body


def _goes_on(steps: Sequence[Constraint], rules: Iterable[Rule]) -> bool:
    return bool(steps) and any(_has_debts(rule.formula) for rule in rules if not rule.scope)


def _has_debts(rule: Formula) -> bool:
    """Whether a rule can call for more moves once the last step is done."""
    if isinstance(rule, Until | And | Or):
        return (isinstance(rule, Until) and not rule.weak) or any(map(_has_debts, parts_of(rule)))
    return isinstance(rule, Next)


def ltl_of(draft: Draft) -> str | None:
    shown = (rule._replace(formula=rule.shown) if rule.shown else rule for rule in draft.rules)
    return to_ltl(assemble(draft.steps, shown))
