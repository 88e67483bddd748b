"""Linear temporal logic over facts, kept in negation normal form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from wayword.planner.facts import Fact
from wayword.world import State, World


@dataclass(frozen=True)
class Not:
    part: Fact | Next | AtMost


@dataclass(frozen=True)
class And:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Or:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Until:
    """`hold` is true until `release` is. If weak, `release` need never come."""

    hold: Formula
    release: Formula
    weak: bool = False

    @cached_property
    def _hash(self) -> int:
        return hash((self.hold, self.release, self.weak))

    def __hash__(self) -> int:
        return self._hash


@dataclass(frozen=True)
class Next:
    """`part` is true in the next of `places` that the robot enters after the one that it is in."""

    part: Formula
    places: tuple[Formula, ...]

    @cached_property
    def expanded(self) -> Formula:
        somewhere = any_of(self.places)
        arrives = Until(negate(somewhere), all_of([somewhere, self.part]))
        return any_of(all_of([p, Until(p, all_of([negate(p), arrives]))]) for p in self.places)


@dataclass(frozen=True)
class AtMost:
    """`part` becomes true on no more than `times` separate occasions."""

    part: Formula
    times: int

    @cached_property
    def expanded(self) -> Formula:
        formula = always(outside := negate(self.part))
        for _ in range(self.times):
            formula = Until(outside, Until(self.part, formula, weak=True), weak=True)
            hash(formula)  # now, one level at a time, so that hashing never recurses deeply
        return formula


Formula = Fact | Not | And | Or | Until | Next | AtMost
TRUE, FALSE = And(()), Or(())


def all_of(parts: Iterable[Formula]) -> Formula:
    flat = tuple(dict.fromkeys(x for part in parts for x in (part.parts if type(part) is And else [part])))
    return FALSE if FALSE in flat else flat[0] if len(flat) == 1 else And(flat)


def any_of(parts: Iterable[Formula]) -> Formula:
    flat = tuple(dict.fromkeys(x for part in parts for x in (part.parts if type(part) is Or else [part])))
    return TRUE if TRUE in flat else flat[0] if len(flat) == 1 else Or(flat)


def negate(formula: Formula) -> Formula:
    match formula:
        case Not(part):
            return part
        case And(parts):
            return any_of(map(negate, parts))
        case Or(parts):
            return all_of(map(negate, parts))
        case Until(hold, release, weak):
            return Until(negate(release), all_of([negate(hold), negate(release)]), not weak)
    return Not(formula)


def implies(condition: Formula, consequence: Formula) -> Formula:
    return any_of([negate(condition), consequence])


def always(formula: Formula) -> Formula:
    return Until(formula, FALSE, weak=True)


def never(formula: Formula) -> Formula:
    return always(negate(formula))


def eventually(formula: Formula) -> Formula:
    return Until(TRUE, formula)


def parts_of(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case And(parts) | Or(parts):
            return parts
        case Until(hold, release):
            return hold, release
        case Not(part) | AtMost(part):
            return (part,)
        case Next(part, places):
            return part, *places
    return ()


def facts_in(formula: Formula) -> Iterator[Fact]:
    if isinstance(formula, Fact):
        yield formula
    for part in parts_of(formula):
        yield from facts_in(part)


def is_timeless(formula: Formula) -> bool:
    """Whether one state settles it."""
    return not isinstance(formula, Until | Next | AtMost) and all(map(is_timeless, parts_of(formula)))


def invariant(rule: Formula) -> Formula | None:
    """If the rule is `always(p)` for a timeless p, that p."""
    plain = isinstance(rule, Until) and rule.weak and rule.release == FALSE and is_timeless(rule.hold)
    return parts_of(rule)[0] if plain else None


def holds(formula: Formula, world: World, state: State) -> bool:
    """The truth of a timeless formula."""
    if isinstance(formula, Fact):
        return formula.holds(world, state)
    truths = (holds(part, world, state) for part in parts_of(formula))
    return all(truths) if isinstance(formula, And) else any(truths) != isinstance(formula, Not)
