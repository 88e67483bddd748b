"""Every constant that a meaning may use, declared once with its type and what it denotes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

from wayword.logic import Type, read_type

# What a predicate's value can change with: where things lie, where the robot stands, and where it
# stood when its clause began. Results are kept for as long as these stay the same.
LAYOUT, POSE, ORIGIN = 1, 2, 4

# truth(scene, x, …) gives a degree from 0 to 1. field(scene, xs, ys, …) gives the same for whole arrays of
# cells. select(scene, candidates, …) chooses among all that fit the rest of a description.
Form = Literal["truth", "field", "select"]
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Predicate:
    name: str
    signature: str
    denotes: Callable[..., Any] | None = None  # None: the interpreter gives it its meaning
    form: Form = "truth"
    depends: int = 0

    @cached_property
    def type(self) -> Type:
        return read_type(self.signature)

    @cached_property
    def argument_types(self) -> tuple[Type, ...]:
        types, rest = [], self.type
        while isinstance(rest, tuple):
            first, rest = rest
            types.append(first)
        return tuple(types)


PREDICATES: dict[str, Predicate] = {}


def declare(
    name: str, signature: str, depends: int = 0, form: Form = "truth"
) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        PREDICATES[name] = Predicate(name, signature, function, form, depends)
        return function

    return register


def signature() -> dict[str, Type]:
    return {name: predicate.type for name, predicate in PREDICATES.items()}


def is_event_role(name: object) -> bool:
    return name in PREDICATES and PREDICATES[str(name)].argument_types[:1] == ("ev",)


_INTERPRETED = {
    # What an event is…
    "<ev,t>": "move turn wait stop describe arrive rule greet skip repeat undo cancel relent"
    " yes help orders heading"
    # …and how it is done.
    " back far almost branch winding somewhere again forever"
    " standing lasting strictly anyorder ordered only freely or_hold enroute immediately"
    " later earlier elsewhen conversely duty besides once_each no_return no_sooner",
    "<ev,e,t>": "take put bring open close lock likewise same where_is colour"
    " to from via past along toward away out with_thing swap alongside except sparing"
    " foremost confined leaving",
    "<ev,t,t>": "pre post until while never always provided only_right_after allow ask",
    "<ev,n,t>": "len metres centimetres times exactly atleast atmost morethan lessthan otherthan",
    "<ev,dir,t>": "dir",
    "<ev,<e,t>,t>": "place which count",
    "<ev,act,t>": "before after during correct amend otherwise if_so lift possible how how_long why",
    "<ev,act,act,t>": "then also either",
    "<ev,e,<e,t>,<e,t>,t>": "whether",
    "<ev,e,act,t>": "topic",
    "<act,t>": "feasible",
    "<ev,t,act,t>": "whenever",
    "<ev,t,act,act,t>": "if",
    "<n,n>": "succ",
    "dir": "left right front rear north east south west",
    "e": "me it them there start",
    "<e,e,e>": "and or but",
    "<<e,t>,e>": "every none",
    "<n,<e,t>,e>": "several just",
    "<e,<e,t>,t>": "is",
    "<e,t>": "present brushing using one other",
    "<e,e,t>": "among",
    "<<e,t>,<e,t>,t>": "outnumber",
    "<e,t,t>": "where",
}
PREDICATES.update(
    {name: Predicate(name, kind) for kind, names in _INTERPRETED.items() for name in names.split()}
)
PREDICATES.update({name: Predicate(name, "e", depends=POSE | LAYOUT) for name in ("you", "here")})
