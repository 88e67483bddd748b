"""Evaluate terms in one state of the world. Truth comes in degrees, from 0 to 1."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from wayword.grounding.atlas import SHAPE_WORDS, YOU, Atlas, Entity, Extension
from wayword.grounding.crowds import crowd_test
from wayword.grounding.frames import Frame, Unplaced, is_event, occurrence
from wayword.grounding.registry import LAYOUT, ORIGIN, POSE, PREDICATES, Predicate
from wayword.logic import App, Bind, Const, Term, Var, conjuncts
from wayword.logic.terms import AND, FORALL, IMPLIES, NOT, OR
from wayword.world import Cell, State, ahead

Value = TypeVar("Value")
Bound = tuple[Entity, ...]  # the values of the variables in scope, innermost last

TRUE_ENOUGH = 0.5
_FAINT = 0.05
_TEST = Const("test")  # binds a conjunct's variable, to name its table of values
_OPEN = 8  # a term with free variables, whose value cannot be kept


class Scene:
    __slots__ = ("atlas", "origin", "state", "world")

    def __init__(self, atlas: Atlas, state: State, origin: State | None = None) -> None:
        """`origin` is where the clause began: "the second door" is counted from there."""
        self.atlas, self.world, self.state, self.origin = atlas, atlas.world, state, origin or state

    def cells(self, entity: Entity) -> tuple[Cell, ...]:
        """What the robot carries is where the robot is."""
        if entity.sort == "thing":
            return self.world.cells(self.state.layout, entity.thing.id) or (self.state.cell,)
        if entity.sort == "room":
            mask = self.atlas.room_region(entity.room).cells
            return self.kept(("cells", entity), lambda: tuple((x, y) for y, x in np.argwhere(mask).tolist()))
        return (self.state.cell,) if entity.sort in ("robot", "floor") else entity.cells

    def expanse(self, entity: Entity) -> tuple[Cell, ...]:
        """Its cells; a room takes in its walls too, so that it lies next to the one behind them."""
        cells = self.cells(entity)
        if entity.sort != "room":
            return cells
        return self.kept(
            ("expanse", entity), lambda: (*{ahead(cell, h) for cell in cells for h in range(4)},)
        )

    def ray(self, cell: Cell, heading: int) -> tuple[Cell, ...]:
        """The cells in a straight line from this one, itself first, as far as a wall."""

        def cast() -> tuple[Cell, ...]:
            cells = [cell]
            while self.world.grid.is_open(cells[-1], heading):
                cells.append(ahead(cells[-1], heading))
            return tuple(cells)

        return self.kept((cell, heading % 4), cast)

    def kept(self, key: Any, compute: Callable[[], Value]) -> Value:
        memo = self.atlas.memo
        value: Value | None = memo.get(key)
        if value is None:
            if len(memo) > 200_000:
                memo.clear()
            value = memo[key] = compute()
        return value

    def depends(self, term: Term) -> int:
        return self.kept(("depends", term), lambda: self._depends(term, 0))

    def is_closed(self, term: Term) -> bool:
        return not self.depends(term) & _OPEN

    def _depends(self, term: Term, depth: int) -> int:
        if isinstance(term, Var):
            return _OPEN * (term.depth >= depth)
        if isinstance(term, Bind):
            return self._depends(term.body, depth + 1) | (LAYOUT | POSE | ORIGIN) * is_event(term)
        if isinstance(term, App) and term.head == "where":  # judged at the place, wherever the robot is
            return self._depends(term.args[0], depth) | self._depends(term.args[1], depth) & _OPEN | LAYOUT
        if isinstance(term, App):
            flags = self._depends(term.head, depth)
            for arg in term.args:
                flags |= self._depends(arg, depth)
            return flags
        if term in PREDICATES:
            return PREDICATES[term].depends
        return POSE * (term in SHAPE_WORDS and not self.atlas.is_small)

    def _remembered(self, compute: Callable[[Term, Bound], Value], term: Term, bound: Bound) -> Value:
        flags, (cell, heading, layout) = self.depends(term), self.state
        flags |= POSE if flags & LAYOUT and layout.held else 0  # what is held moves with the robot
        if flags & _OPEN:
            return compute(term, bound)
        key = (
            term,
            flags & POSE and (cell, heading),
            flags & ORIGIN and self.origin[:2],
            flags & LAYOUT and layout,
        )
        return self.kept(key, lambda: compute(term, ()))

    def truth(self, term: Term, bound: Bound = ()) -> float:
        return self._truth(term, bound) if bound else self._remembered(self._truth, term, ())

    def _truth(self, term: Term, bound: Bound) -> float:
        if isinstance(term, Bind):
            if is_event(term):
                return self.truth(occurrence(Frame.of(term)))
            if term.sign != FORALL:
                return max(self._extension(term, bound).values(), default=0.0)
            return min((self._truth(term.body, (*bound, x)) for x in self.everything()), default=1.0)
        if not isinstance(term, App) or not isinstance(term.head, Const):
            raise Unplaced(term)
        head, args = term.head, term.args
        if head in (AND, OR):
            return (min if head == AND else max)([self.truth(arg, bound) for arg in args])
        if head == NOT:
            return float(self.truth(args[0], bound) < TRUE_ENOUGH)
        if head == IMPLIES:
            return self.truth(args[1], bound) if self.truth(args[0], bound) >= TRUE_ENOUGH else 1.0
        if head == "is":
            return self._over(args[0], bound, self._tester(args[1], bound))
        if head == "among":
            return self._over(args[0], bound, lambda x: self.members(args[1], bound).get(x, 0.0))
        if head == "outnumber":
            more, fewer = (self.extension(arg, bound).values() for arg in args)
            return float(sum(d >= TRUE_ENOUGH for d in more) > sum(d >= TRUE_ENOUGH for d in fewer))
        if head == "present":
            return self._over(args[0], bound, lambda x: 1.0)
        if head == "where":
            return self._over(args[0], bound, lambda x: self._truth_at(x, args[1], bound))
        if head not in PREDICATES:
            return self._over(args[0], bound, lambda x: x.words.get(head, 0.0))
        return self._atom(PREDICATES[head], term, bound, ())

    def _truth_at(self, place: Entity, term: Term, bound: Bound) -> float:
        states = [State(self.cells(place)[0], heading, self.state.layout) for heading in range(4)]
        bound = () if self.is_closed(term) else bound  # so that its values are kept
        return max(Scene(self.atlas, state).truth(term, bound) for state in states)

    def _atom(self, predicate: Predicate, term: App, bound: Bound, values: tuple[Any, ...]) -> float:
        if len(values) < len(term.args):
            arg = term.args[len(values)]
            if predicate.argument_types[len(values)] == "e":
                return self._over(arg, bound, lambda x: self._atom(predicate, term, bound, (*values, x)))
            return self._atom(predicate, term, bound, (*values, constant(arg)))
        if predicate.denotes is None:
            raise Unplaced(term)
        if predicate.form == "truth":
            return float(predicate.denotes(self, *values))
        if predicate.form == "select":
            return float(values[0] in predicate.denotes(self, self.peers(values[0]), *values[1:]))
        if values[0] in values[1:]:
            return 0.0
        xs, ys = np.array(self.expanse(values[0])).T
        return float(predicate.denotes(self, xs, ys, *values[1:]).max())

    def _over(self, phrase: Term, bound: Bound, test: Callable[[Entity], float]) -> float:
        """A test of one entity, taken over a noun phrase. "The" and "a" both mean "some" here."""
        if isinstance(phrase, Var):
            return test(bound[-1 - phrase.depth])
        head = phrase.head if isinstance(phrase, App) else None
        if isinstance(phrase, App) and head in ("and", "or"):
            return (min if head == "and" else max)([self._over(part, bound, test) for part in phrase.args])
        degrees = [degree * test(x) for x, degree in self.members(phrase, bound).items()]
        if head in ("every", "just") and not self.atlas.is_halls:
            return min(degrees, default=0.0)
        if head == "none":
            return float(max(degrees, default=0.0) < TRUE_ENOUGH)
        if isinstance(phrase, App) and head == "several" and not self.atlas.is_halls:
            return float(sum(degree >= TRUE_ENOUGH for degree in degrees) >= int(constant(phrase.args[0])))
        return max(degrees, default=0.0)

    def members(self, phrase: Term, bound: Bound = ()) -> Extension:
        """All that a noun phrase could be about."""
        if isinstance(phrase, Entity):
            return {phrase: 1.0}
        if isinstance(phrase, Var):
            return {bound[-1 - phrase.depth]: 1.0}
        if isinstance(phrase, Bind):
            return self.extension(phrase, bound)
        if isinstance(phrase, App):
            if phrase.head not in ("and", "or", "but"):
                return self.extension(phrase.args[-1], bound)
            first, second = (self.members(part, bound) for part in phrase.args)
            if phrase.head != "but":
                return first | second
            if first and second and first.keys().isdisjoint(second) and not self.atlas.is_partial:
                raise Unplaced(phrase)  # it excepts nothing here, so it must belong to another phrase
            return {x: degree for x, degree in first.items() if x not in second}
        if phrase == "here":
            room = self.world.grid.room_at(self.state.cell)
            return {self.atlas.rooms[room] if room else self.atlas.spot(self.state.cell): 1.0}
        if phrase not in ("you", "me"):
            raise Unplaced(phrase)
        return {YOU: 1.0} if phrase == "you" else self.atlas.index.get("person", {})

    def degree(self, description: Term, entity: Entity, bound: Bound = ()) -> float:
        return self._tester(description, bound)(entity)

    def _tester(self, description: Term, bound: Bound) -> Callable[[Entity], float]:
        body = description.body if isinstance(description, Bind) else App(description, (Var(0),))
        tests = [self._test(part, bound) for part in conjuncts(body)]

        def degree(x: Entity) -> float:
            least = 1.0
            for test in tests:
                least = least and min(least, test(x))
            return least

        return degree

    def _test(self, part: Term, bound: Bound) -> Callable[[Entity], float]:
        """One conjunct of a description. Its values outlast those of conjuncts that depend on more."""
        known: Extension = self._remembered(lambda *_: {}, Bind(_TEST, part), bound)

        def test(x: Entity) -> float:
            if x is YOU or x not in known:  # the robot has moved since it was last asked about
                known[x] = self._truth(part, (*bound, x))
            return known[x]

        return test

    def extension(self, description: Term, bound: Bound = ()) -> Extension:
        """All that fits a description, such as `λx.mug(x) ∧ red(x)` or plain `mug`."""
        if not isinstance(description, Bind):
            description = Bind(Const("λ"), App(description, (Var(0),)))
        return self._remembered(self._extension, description, bound)

    def _extension(self, description: Term, bound: Bound) -> Extension:
        assert isinstance(description, Bind)
        parts = conjuncts(description.body)
        selectors = [part for part in parts if _form(part) == "select"]
        domains = [domain for part in parts if (domain := self._domain(part)) is not None]
        fitting = dict.fromkeys(min(domains, key=len) if domains else self.everything(), 1.0)
        for part in sorted(parts, key=lambda part: _form(part) is not None):
            if part not in selectors:
                test = crowd_test(self, part, fitting) or self._test(part, bound)
                scored = ((x, degree * test(x)) for x, degree in fitting.items())
                fitting = {x: degree for x, degree in scored if degree > _FAINT}
        for part in sorted(selectors, key=lambda part: isinstance(part, App) and part.head == "nth"):
            fitting = self._select(part, fitting, bound) if fitting else fitting
        return fitting

    def _select(self, part: Term, fitting: Extension, bound: Bound) -> Extension:
        assert isinstance(part, App)
        predicate = PREDICATES[str(part.head)]
        assert predicate.denotes
        choices: list[tuple[Any, ...]] = [()]
        for arg, kind in zip(part.args[1:], predicate.argument_types[1:], strict=True):
            values = self.members(arg, bound) if kind == "e" else [constant(arg)]
            choices = [(*choice, value) for choice in choices for value in values]
        top = max(fitting.values())
        clear = {x: degree for x, degree in fitting.items() if degree >= top * TRUE_ENOUGH}
        return {x: clear[x] for choice in choices for x in predicate.denotes(self, clear, *choice)}

    def _domain(self, part: Term) -> Extension | None:
        """A short list of all that could make a conjunct true, if there is one."""
        if not isinstance(part, App):
            return None
        if part.head in (OR, AND):
            domains = [self._domain(arg) for arg in part.args]
            known = [domain for domain in domains if domain is not None]
            complete = len(known) == len(domains) if part.head == OR else known
            return {x: 1.0 for domain in known for x in domain} if complete else None
        if part.args[0] != Var(0) or not isinstance(part.head, Const):
            return None
        if part.head == "cell":
            cell = int(constant(part.args[1])), int(constant(part.args[2]))
            return {self.atlas.spot(cell): 1.0} if self.world.grid.is_floor(cell) else {}
        if part.head in ("end", "end_of", "opens", "middle_of"):
            return self.atlas.called("spot", self.state.cell)
        return None if part.head in PREDICATES else self.atlas.called(part.head, self.state.cell)

    def everything(self) -> list[Entity]:
        halls = self.atlas.called("hall", self.state.cell) if self.atlas.is_halls else ()
        return [*self.atlas.things.values(), *self.atlas.rooms.values(), *halls]

    def peers(self, entity: Entity) -> Extension:
        """The entity and the others of its kind."""
        return self.atlas.called(entity.kind, self.state.cell) or {entity: 1.0}


def constant(term: Term) -> Any:
    if isinstance(term, App) and term.head == "succ":
        return constant(term.args[0]) + 1
    if not isinstance(term, Const):
        raise Unplaced(term)
    return int(term) if term.isdecimal() else str(term)


def _form(part: Term) -> str | None:
    known = isinstance(part, App) and PREDICATES.get(str(part.head))
    return known.form if known else None
