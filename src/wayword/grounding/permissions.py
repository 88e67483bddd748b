"""Which standing orders a permission lifts."""

from __future__ import annotations

from wayword.grounding.conditions import formula
from wayword.grounding.draft import Rule, Work
from wayword.grounding.frames import occurrence
from wayword.grounding.happenings import as_event
from wayword.grounding.reference import everyone, refer
from wayword.grounding.rules import MODIFIERS
from wayword.logic import Term
from wayword.planner.facts import On, Within
from wayword.planner.formulas import Formula, facts_in, invariant


def lift(work: Work, said: Term) -> None:
    """Those about what is named, or all if nothing is. `said` is what is allowed, or a rule to drop."""
    orders, known = work.context.orders, len(work.draft.referents)
    event = as_event(said)
    if event and event.kind == "skip":
        work.lift(orders)
        return
    rules = event.each("never", "always", "confined") if event else []
    condition = rules[0] if rules else occurrence(event.without(*MODIFIERS)) if event else said
    if event and event.has("confined"):
        refer(work, condition)
    else:
        allowed = formula(work, condition, True)
        orders = (
            orders if rules else tuple(rule for rule in orders if not _is_beside_the_point(allowed, rule))
        )
    named = {x for referent in work.draft.referents[known:] for x in everyone(referent.selection)}
    work.lift(rule for rule in orders if not named or not named.isdisjoint(rule.about))


def lift_the_last(work: Work) -> None:
    """One order may have become several rules."""
    orders = work.context.orders
    work.lift(rule for rule in orders if rule.text == orders[-1].text)


def _is_beside_the_point(allowed: Formula, rule: Rule) -> bool:
    """ "You may close it" leaves "never open it"; "you may pick it up" leaves "never put it there"."""
    facts = set(facts_in(rule.formula))
    is_about_placing = all(isinstance(fact, On | Within) for fact in facts)
    return invariant(rule.formula) == allowed or (is_about_placing and facts.isdisjoint(facts_in(allowed)))
