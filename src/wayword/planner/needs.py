"""What the rest of a constraint asks of things and doors, and so which of them are worth handling."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from wayword.planner.automaton import Stage
from wayword.planner.constraints import Constraint, Do, During, Now, Reach, walk
from wayword.planner.facts import At, Fact, Holding, IsOpen, On, PoseFact, Stays, Within
from wayword.planner.formulas import AtMost, Formula, Next, Not, Or, facts_in, parts_of
from wayword.world import World
from wayword.world.rules import CLOSE, DROP, OPEN, PICK

Literal = tuple[Fact, bool]  # a fact, and the value that the constraint would like it to have
Placement = On | Within
KnownFact = PoseFact | At | Holding | On | Within | Stays | IsOpen
_FEW_DOORS = 4


@dataclass
class Needs:
    """What the steps and rules that are still ahead of one stage call for."""

    reasons: dict[str, list[Literal]] = field(default_factory=dict)  # to pick each thing up, while unmet
    wanted: set[str] = field(default_factory=set)  # things that must still be fetched or filled
    watched: set[str] = field(default_factory=set)  # things whose whereabouts still matter
    sought: set[str] = field(default_factory=set)  # things that must be lying somewhere
    sites: dict[Placement, None] = field(default_factory=dict)  # deliveries that complete no step alone
    shuts: set[str] = field(default_factory=set)  # doors that are due to be shut
    postponed: set[str] = field(default_factory=set)  # doors whose opening is a later step
    empties: bool = False  # whether an empty gripper is asked for


def literals(formula: Formula, value: bool = True) -> Iterator[Literal]:
    if isinstance(formula, Fact):
        yield formula, value
    elif isinstance(formula, Next | AtMost):
        yield from ((fact, either) for fact in facts_in(formula) for either in (True, False))
    else:
        for part in parts_of(formula):
            yield from literals(part, value != isinstance(formula, Not))


def alternatives(formula: Formula) -> tuple[Formula, ...]:
    """The formulas of which any one is enough."""
    return formula.parts if isinstance(formula, Or) else (formula,)


def formula_of(part: Constraint) -> Formula | None:
    return part.rule if isinstance(part, During) else part.goal if isinstance(part, Reach | Now) else None


class Wishes:
    """What each part of one constraint says about things and doors."""

    def __init__(self, world: World, constraint: Constraint) -> None:
        self.world = world
        self._said = {id(part): said for part in walk(constraint) if (said := list(self._literals(part)))}
        facts = {fact for said in self._said.values() for fact, _ in said}
        self.doors = frozenset(fact.door for fact in facts if isinstance(fact, IsOpen))
        if len(world.doors) <= _FEW_DOORS and not all(isinstance(fact, KnownFact) for fact in facts):
            self.doors = frozenset(world.doors)  # a fact from another package may depend on any of them
        self.things = {fact.thing for fact in facts if isinstance(fact, At | Holding | Placement | Stays)}
        # Whether the gripper must ever be full, so that it matters when a thing is set down.
        self.keeps_hold = any((Holding(None), False) in said for said in self._said.values())
        self.placements = len({fact.thing for fact in facts if isinstance(fact, Placement)})
        self.moves_things = any(isinstance(fact, Holding | Placement) for fact in facts)
        # Whether a goal or rule turns on where the robot finds a thing, which moving it would change.
        self.finds_things = any(not isinstance(fact, Holding | Placement | IsOpen) for fact in facts)

    def _literals(self, part: Constraint) -> Iterator[Literal]:
        if isinstance(part, Do):
            verb, _, name = part.action.partition(" ")
            if verb == PICK and name in self.world.things:
                yield from [(At(name), True), (Holding(None), True)]
            elif verb == DROP:
                yield Holding(None), False
            elif verb in (OPEN, CLOSE):
                yield from ((IsOpen(door), verb == CLOSE) for door in self.world.doors)
        elif formula := formula_of(part):
            for fact, value in literals(formula):
                fixed = isinstance(fact, At | Stays) and not self._may_move(fact.thing)
                if not fixed and not isinstance(fact, PoseFact):
                    yield fact, value

    def _may_move(self, thing: str) -> bool:
        return self.world.things[thing].portable or self.world.places[thing].holder is not None

    def needs(self, stage: Stage, any_turn: bool) -> Needs:
        """With `any_turn`, a step need not wait for those said before it."""
        needs, opens = Needs(), set[str]()
        due = {id(edge.step) for edge in stage.edges}
        for part in stage.ahead if self._said else ():
            said = self._said.get(id(part), [])
            early = isinstance(part, Reach) and id(part) not in due and not any_turn
            for fact, value in said:
                if isinstance(fact, IsOpen):
                    waits = early and len(said) == 1
                    if value:
                        (needs.postponed if waits else opens).add(fact.door)
                    elif not waits:
                        needs.shuts.add(fact.door)
                elif isinstance(fact, Holding):
                    self._holding(needs, fact, value, early, said)
                elif isinstance(fact, Placement):
                    alone = id(part) in due and _is_enough(part, fact) and not any_turn
                    self._placement(needs, fact, value, early, alone)
                    if any_turn and isinstance(fact, On) and self.world.things[fact.holder].portable:
                        needs.reasons.setdefault(fact.holder, [])  # a box on a table cannot be filled
                        needs.sought.add(fact.holder)
                elif isinstance(fact, At | Stays):
                    needs.watched.add(fact.thing)
                    needs.sought.update([fact.thing] if value else [])
                else:  # a fact from another package may depend on anything
                    needs.watched.update(self.world.things)
        needs.postponed -= needs.shuts | opens
        return needs

    def _holding(self, needs: Needs, fact: Holding, value: bool, early: bool, said: list[Literal]) -> None:
        # A pick-up that was itself asked for waits its turn; one that is only a means may come early.
        waits = early and all(isinstance(other, Holding) for other, _ in said)
        if value == (fact.thing is None):
            needs.empties |= not waits
            return
        portable = (name for name, thing in self.world.things.items() if thing.portable)
        for name in [fact.thing] if fact.thing else portable:
            if not waits:
                needs.reasons.setdefault(name, []).append((fact, value))
            needs.wanted.update([name] if fact.thing else [])

    def _placement(self, needs: Needs, fact: Placement, value: bool, early: bool, alone: bool) -> None:
        if not (early and fact.thing in needs.wanted):
            needs.reasons.setdefault(fact.thing, []).append((fact, value))
        names = [fact.thing, fact.holder] if isinstance(fact, On) else [fact.thing]
        (needs.wanted if value else needs.watched).update(names)
        if value and not early and not alone:
            needs.sites[fact] = None


def _is_enough(part: Constraint, fact: Fact) -> bool:
    return isinstance(part, Reach) and fact in alternatives(part.goal)
