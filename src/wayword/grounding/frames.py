"""An event's description as its roles, and what is true of the robot while such an event happens."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from wayword.grounding.registry import is_event_role
from wayword.logic import App, Bind, Const, Span, Term, Var, call, conjuncts, fill, read, span_of
from wayword.logic.terms import AND, LAMBDA, OR

HANDLING = ("take", "put", "bring", "open", "close", "lock")


class Refusal(Exception):
    """Why a reading cannot be carried out. `feature` says how much that counts against the reading."""

    def __init__(self, status: str, message: str, feature: str = "unfit") -> None:
        super().__init__(message)
        self.status, self.message, self.feature = status, message, feature


class Unplaced(Refusal):
    """Words that make no sense where they stand; the message quotes them."""

    def __init__(self, term: Term) -> None:
        super().__init__("not_understood", "I cannot make sense of that.", "unplaced")
        self.span = span_of(term)


class NoDestination(Refusal):
    """A clause that does not say where; the next turn may."""

    def __init__(self, question: str = "Where should I go?") -> None:
        super().__init__("not_understood", question, "unplaced")


class Frame(NamedTuple):
    """The conjuncts of `λa.move(a) ∧ to(a, …)`. The first says what kind of event it is."""

    roles: tuple[App, ...]

    @classmethod
    def of(cls, event: Term) -> Frame:
        parts = conjuncts(event.body) if isinstance(event, Bind) else (App(event, (Var(0),)),)
        roles = tuple(part for part in parts if isinstance(part, App) and is_event_role(part.head))
        if len(roles) < len(parts):
            raise Unplaced(event)
        return cls(roles)

    @property
    def kind(self) -> str:
        return str(self.roles[0].head)

    @property
    def args(self) -> tuple[Term, ...]:
        return self.roles[0].args[1:]

    @property
    def term(self) -> Term:
        return Bind(Const(LAMBDA), call(AND, *self.roles))

    @property
    def span(self) -> Span | None:
        return span_of(self.term)

    def has(self, *names: str) -> bool:
        return any(role.head in names for role in self.roles)

    def each(self, *names: str) -> list[Term]:
        """The values of these roles, in the order said."""
        return [role.args[-1] for role in self.roles if role.head in names]

    def number(self, *names: str) -> int | None:
        values = self.each(*names)
        return int(str(values[0])) if values else None

    def without(self, *names: str) -> Frame:
        return Frame(tuple(role for role in self.roles if role.head not in names))

    def plus(self, name: str, *values: Term) -> Frame:
        return Frame((*self.roles, App(Const(name), (Var(0), *values))))

    def allow(self, names: Collection[str]) -> None:
        """No word is ever dropped: a role that its verb cannot honour refuses the reading."""
        for role in self.roles[1:]:
            if role.head not in names and role.head != "freely":
                raise Unplaced(role)


@lru_cache(maxsize=256)
def _template(text: str) -> Term:
    return read(text)


def term(text: str, *parts: Term) -> Term:
    """A term written in the grammar's notation, with closed terms for $1, $2…"""
    return fill(_template(text), parts)


def is_event(binder: Bind) -> bool:
    first = conjuncts(binder.body)[0]
    return isinstance(first, App) and is_event_role(first.head)


def subterms(whole: Term) -> Iterator[Term]:
    yield whole
    for part in whole.args if isinstance(whole, App) else (whole.body,) if isinstance(whole, Bind) else ():
        yield from subterms(part)


def replaced(whole: Term, old: Term, new: Term) -> Term:
    if whole == old:
        return new
    if isinstance(whole, App):
        return App(whole.head, tuple(replaced(part, old, new) for part in whole.args))
    return Bind(whole.sign, replaced(whole.body, old, new)) if isinstance(whole, Bind) else whole


_WHILE = {
    **dict.fromkeys(["to", "via", "along", "toward"], "at(you, $1)"),
    "past": "passing(you, $1)",
    "place": "is(you, $1)",
    "out": "¬at(you, $1)",
    "with_thing": "is($1, λx.held(x))",
    "while": "$1",
}
_KINDS = {
    **dict.fromkeys(["take", "bring"], "is($1, λx.held(x))"),
    "open": "is($1, λx.opened(x))",
    "close": "is($1, λx.shut(x))",
}


def occurrence(frame: Frame) -> Term:
    """The condition under which an event is happening, or just has: "enter X" while at X."""
    if frame.kind in ("then", "also", "either"):
        frame.allow(())
        return call(OR, *(occurrence(Frame.of(part)) for part in frame.args))
    ways = [way for way in frame.each("dir") if way != "front"]
    if ways and frame.kind in ("move", "turn"):
        return term("at(you, εx.opens(x, $1))", ways[0])
    frame.allow([*_WHILE, "during", "dir", "back", "again", "somewhere", "branch", "only", "enroute"])
    parts = [occurrence(Frame.of(other)) for other in frame.each("during")]
    if frame.kind == "put" and frame.has("to", "place"):
        parts += [term("is($1, λx.at(x, $2))", frame.args[0], place) for place in frame.each("to")]
        parts += [term("is($1, $2)", frame.args[0], place) for place in frame.each("place")]
        frame = frame.without("to", "place")
    elif frame.kind == "put":
        carried = frame.has("somewhere", "via", "out", "past")
        parts.append(term(_KINDS["take"] if carried else "¬" + _KINDS["take"], frame.args[0]))
    elif frame.kind in _KINDS:
        parts.append(term(_KINDS[frame.kind], frame.args[0]))
        frame = frame.without("out")
    elif frame.kind != "move":
        raise Unplaced(frame.term)
    # "Don't go through the kitchen to the office" is about the way, not the end.
    frame = frame.without("to", "toward") if frame.has("via") else frame
    parts += [term(_WHILE[str(role.head)], role.args[1]) for role in frame.roles if role.head in _WHILE]
    if not parts:
        raise Unplaced(frame.term)
    return call(AND, *parts)
