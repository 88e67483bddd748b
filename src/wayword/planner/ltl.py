"""Print a constraint that speaks only of places as LTL, in Spot's infix syntax."""

from __future__ import annotations

import re
import unicodedata
from itertools import permutations

from wayword.planner.constraints import AnyOrder, Choice, Constraint, During, InOrder, Patrol, Reach
from wayword.planner.facts import At, In
from wayword.planner.formulas import (
    FALSE,
    TRUE,
    And,
    AtMost,
    Formula,
    Next,
    Not,
    Or,
    Until,
    all_of,
    always,
    any_of,
    eventually,
    invariant,
    negate,
    never,
)

_MORE = eventually(TRUE)  # further moves, which a rule for an earlier step does not bind
_ORDERS = 6  # visits whose every order may be written out


class NotAboutPlaces(Exception):
    pass


def to_ltl(constraint: Constraint) -> str | None:
    try:
        return _written(_formula(constraint, TRUE, TRUE), _is_rule_alone(constraint), top=True)
    except NotAboutPlaces:
        return None


def _is_rule_alone(constraint: Constraint) -> bool:
    return _is_rule_alone(constraint.body) if isinstance(constraint, During) else constraint == InOrder(())


def _formula(constraint: Constraint, after: Formula, kept: Formula) -> Formula:
    """The constraint and then `after`, with `kept` true all the while."""
    match constraint:
        case Reach(goal) if goal == TRUE:
            return _MORE if after == TRUE else after
        case Reach(goal):
            return Until(kept, all_of([goal, kept, after]))
        case InOrder(parts):
            for part in reversed(parts):
                after = _formula(part, after, kept)
            return after
        case AnyOrder(parts) if _can_wait(after, kept):
            return all_of(_formula(part, after, kept) for part in parts)
        case AnyOrder(parts) if len(parts) <= _ORDERS and all(isinstance(part, Reach) for part in parts):
            return any_of(_formula(InOrder(order), after, kept) for order in permutations(parts))
        case Choice(parts):
            return any_of(_formula(part, after, kept) for part in parts)
        case Patrol(_, goals):
            return all_of([*(always(eventually(goal)) for goal in goals), after])
        case During(body, rule) if after == TRUE:
            return all_of([_formula(body, after, kept), rule])
        case During(body, rule) if (always_true := invariant(rule)) is not None:
            return _formula(body, after, all_of([kept, always_true]))
        case During(body, Until(inside, outside, True)) if outside == never(inside):
            return Until(all_of([kept, inside]), _formula(body, after, all_of([kept, negate(inside)])))
    raise NotAboutPlaces


def _can_wait(after: Formula, kept: Formula) -> bool:
    """Whether what follows several visits in any order may be asked for after each of them."""
    if isinstance(after, And):
        return all(_can_wait(part, kept) for part in after.parts)
    return isinstance(after, Until) and after.hold in (TRUE, kept) and not after.weak


def _written(formula: Formula, awaits: bool = False, top: bool = False) -> str:
    """`awaits`: a rule on its own takes for granted the event that ends it, so its "until" is strong."""
    match formula:
        case And(parts) if _MORE in parts:
            return _written(all_of(part for part in parts if part != _MORE), awaits, top)
        case Or((Not(condition), consequence)) if not isinstance(consequence, Not):
            text = f"{_written(condition)} -> {_written(consequence)}"
        case And(parts) | Or(parts):
            if not parts:
                return "true" if formula == TRUE else "false"
            text = (" & " if isinstance(formula, And) else " | ").join(
                _written(part, awaits) for part in parts
            )
        case Not(part):
            return f"!{_written(part)}"
        case Next(part):
            return _prefixed("X", part)
        case AtMost():
            return _written(formula.expanded, top=top)
        case Until(hold, release, weak) if release == FALSE and weak:
            return _prefixed("G", hold)
        case Until(hold, release, weak) if hold == TRUE and not weak:
            return _prefixed("F", release)
        case Until(hold, release, weak):
            event = awaits and not isinstance(release, Until)
            text = f"{_written(hold)} {'W' if weak and not event else 'U'} {_written(release)}"
        case In(region) if region.name:
            return proposition(region.name)
        case At(thing):
            return proposition(thing)
        case _:
            raise NotAboutPlaces
    return text if top else f"({text})"


def _prefixed(operator: str, formula: Formula) -> str:
    text = _written(formula)
    return f"{operator}{'' if text[0] == '(' else ' '}{text}"


def proposition(name: str) -> str:
    """A place's name as Spot reads one: bare if it can be, else in quotes."""
    plain = re.sub(r"[\s-]+", "_", unicodedata.normalize("NFC", name).lower())
    if re.fullmatch(r"[a-z_][a-z0-9_]*", plain) and plain not in ("true", "false", "xor"):
        return plain
    return '"{}"'.format(name.replace("\\", "\\\\").replace('"', '\\"'))
