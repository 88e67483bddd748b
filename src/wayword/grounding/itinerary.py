"""Read a whole utterance's stops together: one stop named twice, "not yet", "not again", and their order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, product

from wayword.grounding.draft import Draft, Rule
from wayword.grounding.stops import are_unordered, is_room, plain_visits, stops_in
from wayword.planner.constraints import Constraint, Reach
from wayword.planner.facts import In
from wayword.planner.formulas import TRUE, AtMost, Formula, Until, negate, never

Pair = tuple[Formula, Formula]  # two stops, the first of which must come first


def _only_order(stops: Iterable[Formula], pairs: set[Pair]) -> list[Formula]:
    """The one order that the pairs leave, or none."""
    sorter = TopologicalSorter({stop: [a for a, b in pairs if b == stop] for stop in stops})
    try:
        order = list(sorter.static_order())
    except CycleError:
        return []
    return order if pairs.issuperset(pairwise(order)) else []


def _said_order(steps: Sequence[Constraint]) -> set[Pair]:
    layers: list[list[Formula]] = []  # the stops of one layer may come in any order
    for step in steps:
        stops = stops_in([step])
        layers += [stops] if are_unordered(step) else [[stop] for stop in stops]
    return {(a, b) for first, second in pairwise(layers) for a, b in product(first, second) if a != b}


def _prerequisites(rules: Iterable[Rule], stops: Sequence[Formula]) -> set[Pair]:
    """A room that must come before a stop is a stop too, though no clause asked for it."""
    pairs = {rule.order for rule in rules if rule.order and not rule.implied and is_room(rule.order[0])}
    needed: set[Pair] = set()
    while more := {(a, b) for a, b in pairs - needed if b in stops or any(b == first for first, _ in needed)}:
        needed |= more
    return needed


def _visit_to(room: Formula) -> Reach:
    assert isinstance(room, In)
    return Reach(room, f"go to the {room.region.name}")


def presupposed(draft: Draft) -> Draft:
    """Rules that rank three rooms or more, with no other order to visit them in, suggest a round of them."""
    pairs = {rule.order for rule in draft.rules if rule.order and all(map(is_room, rule.order))}
    order, stops = _only_order((room for pair in pairs for room in pair), pairs), stops_in(draft.steps)
    enough = 2 if any(rule.sense == "once_each" for rule in draft.rules) else 3
    if len(order) < enough or any(rule.scope or rule.standing for rule in draft.rules):
        return draft
    backwards = all(map(plain_visits, draft.steps)) and stops == [x for x in order[::-1] if x in stops]
    if not backwards or len(stops) == 1:
        return draft
    notes = (*draft.notes, "I took it that you want those rooms visited")
    rules = tuple(rule._replace(leg=None) for rule in draft.rules)
    return draft._replace(steps=tuple(map(_visit_to, order)), rules=rules, links=(), notes=notes)


def _linked_order(draft: Draft) -> set[Pair]:
    """What "after" and "before" say, and the order in which the other clauses were said."""
    mentioned = {index for link in draft.links for index in (*link.earlier, *link.later)}
    loose = {link.own.start for link in draft.links if link.joined}
    runs: list[list[Constraint]] = [[]]
    for index, step in enumerate(draft.steps):
        if index in mentioned:
            continue
        if index in loose:  # a clause with its own "after" says nothing by coming next
            runs.append([])
        runs[-1].append(step)
    pairs = {pair for run in runs for pair in _said_order(run)}
    for link in draft.links:
        earlier, own, later = (
            stops_in(draft.steps[i] for i in part) for part in (link.earlier, link.own, link.later)
        )
        pairs |= {*product(earlier, own), *product(own, later)}
    return pairs


def merged(draft: Draft) -> Draft:
    """ "Go to c after b, and to b after a" has three stops: "after b" only points to a visit."""
    steps, stops = draft.steps, stops_in(draft.steps)
    needed = _prerequisites(draft.rules, stops)
    unnamed = {first: _visit_to(first) for first, _ in needed if first not in stops}
    if (len(set(stops)) == len(stops) and not unnamed) or not all(map(plain_visits, steps)):
        return draft
    if not (order := _only_order([*stops, *unnamed], _linked_order(draft) | needed)):
        return draft
    visits = unnamed | {visit.goal: visit for step in reversed(steps) for visit in plain_visits(step)}
    places = [[order.index(stop) for stop in stops_in([step])] for step in steps]  # where each step went

    def moved(rule: Rule) -> Rule:
        covered = [place for index in range(*rule.scope) for place in places[index]] if rule.scope else []
        if isinstance(limit := rule.formula, AtMost) and 1 < limit.times <= stops.count(limit.part):
            rule = rule._replace(formula=AtMost(limit.part, 1))  # it counted mentions as visits
        return rule._replace(
            scope=(min(covered), max(covered) + 1) if covered else rule.scope and (0, 0),
            position=max(places[rule.position - 1]) + 1 if rule.position else 0,
            leg=rule.leg if rule.leg is None or rule.leg >= len(steps) else min(places[rule.leg]),
        )

    return draft._replace(steps=tuple(visits[stop] for stop in order), rules=tuple(map(moved, draft.rules)))


def once_each(rule: Rule, steps: Sequence[Constraint]) -> list[Rule]:
    stops = stops_in(steps)
    return [rule._replace(formula=AtMost(stop, stops.count(stop)), sense="") for stop in dict.fromkeys(stops)]


def fitted(rule: Rule, steps: Sequence[Constraint]) -> list[Rule]:
    """To avoid a place that is itself one of the stops means "not yet", or "not again"."""
    place, again = rule.avoids, rule.sense == "again"
    if place is None or (rule.leg is None and not again):
        return [rule]
    visits = [index for index, step in enumerate(steps) if place in stops_in([step])]
    leg = rule.position if rule.leg is None else rule.leg
    first_due = leg + 1 if again and not rule.scope else leg
    made = [index for index in visits if index < first_due]
    due = [index for index in visits if index not in made]
    limit = rule._replace(formula=AtMost(place, len(visits)), scope=None, avoids=None)
    if rule.standing:
        return [limit if made and not due else rule]
    if again and leg in due:
        return [limit]
    if leg in due or not (visits or (again and leg)):
        return [rule]
    start, end = rule.scope or (0 if visits else leg, len(steps))
    start, end = max([start, *(index + 1 for index in made)]), min([end, *due])
    leaves = start - 1 in made or not visits  # the robot may be there, and must be let out first
    scoped = rule._replace(
        formula=Until(place, never(place), weak=True) if leaves else rule.formula, scope=(start, end)
    )
    return [scoped, limit._replace(implied=True)] if made and again else [scoped]


def standard(draft: Draft) -> Draft | None:
    """An ordered or strictly ordered visit, if the steps and rules together come to one."""
    steps, stops = draft.steps, stops_in(draft.steps)
    if not stops or len(set(stops)) < len(stops) or not all(map(plain_visits, steps)):
        return None
    waits, single, rest = _sorted_rules(draft)
    order = _only_order(stops, _said_order(steps) | waits.keys())
    if len(order) < 2 or order[-1] not in stops or any(rule.scope for rule in rest):
        return None
    strict = all(stop in single for stop in order[:-1])
    ordered = waits.keys() >= {*pairwise(order)} and all(
        x.formula == AtMost(stop, 1) for stop, x in single.items()
    )
    if not strict and not ordered:
        return None
    rules = [
        Rule(Until(negate(b), a, weak=True), (waits.get((a, b)) or single[a]).text, 0)
        for a, b in pairwise(order)
    ]
    stays = {stop: _one_stay(stop, following) for stop, following in pairwise(order)}
    for stop, rule in single.items():
        shown = stays.get(stop, TRUE) if strict else None
        rules.append(rule._replace(formula=AtMost(stop, 1), scope=None, shown=shown))
    visits = {visit.goal: visit for step in steps for visit in plain_visits(step)}
    return draft._replace(
        steps=tuple(visits[stop] for stop in order if stop in visits), rules=(*rules, *rest)
    )


def _sorted_rules(draft: Draft) -> tuple[dict[Pair, Rule], dict[Formula, Rule], list[Rule]]:
    """Those that make one stop wait for another, those that allow a stop a single visit, and the rest."""
    waits, single, rest = dict[Pair, Rule](), dict[Formula, Rule](), list[Rule]()
    for rule in draft.rules:
        start, end = rule.scope or (0, len(draft.steps))
        if rule.order and not rule.scope and not rule.standing:
            waits[rule.order] = rule
        elif isinstance(rule.formula, AtMost) and rule.formula.times == 1 and not rule.scope:
            single[rule.formula.part] = rule
        elif rule.avoids and rule.avoids in stops_in(draft.steps[end:]):
            waits |= {(stop, rule.avoids): rule for stop in stops_in(draft.steps[start:end])}
        elif rule.avoids and rule.avoids in stops_in(draft.steps[:start]):
            single[rule.avoids] = rule
        else:
            rest.append(rule)
    return waits, single, rest


def _one_stay(place: Formula, following: Formula) -> Formula:
    """The standard pattern forbids a return only until the next stop; the plan never returns."""
    return Until(negate(place), Until(place, Until(negate(place), following)))
