"""The action rules in PDDL."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from wayword.interop.pddl_world import Vocabulary, all_true, any_true
from wayword.planner.facts import On
from wayword.planner.needs import Placement
from wayword.world.rules import CLOSE, DROP, FORWARD, LEFT, OPEN, PICK, RIGHT, WAIT

Permission = Callable[..., str]  # from the conditions of which any one allows an action, its precondition

_POSE = [
    ("?c", "cell", "(robot-at ?c)"),
    ("?h", "heading", "(facing ?h)"),
    ("?n", "cell", "(ahead ?c ?h ?n)"),
]
_THING, _THING_AND_HOLDER = " ?t - thing", " ?t ?b - thing"
_MOVES = ("(not (robot-at ?c))", "(robot-at ?n)")
_CAN_OPEN = (
    "(stands ?t ?n)",
    "(shut ?t)",
    "(or (not (locked ?t)) (exists (?k - thing) (and (fits ?k ?t) (holding ?k))))",
)
_OPENS = ("(is-open ?t)", "(not (shut ?t))", "(not (locked ?t))")


@dataclass(frozen=True)
class Schema:
    """An action of a robot on cell ?c that faces ?h, with ?n ahead (`nowhere`, if that is a wall)."""

    name: str
    needs: tuple[str, ...]
    effects: tuple[str, ...] = ()
    parameters: str = ""
    verb: str | None = None
    cost: int = 0

    def text(self) -> str:
        effects = all_true([*self.effects, *[f"(increase (total-cost) {self.cost})"] * bool(self.cost)])
        # A parameter that is not used would multiply the ground actions for nothing.
        used = set(re.findall(r"\?[chn]\b", " ".join([*self.needs, effects])))
        pose = [entry for entry in _POSE if used & {entry[0], "?n"}]
        parameters = "".join(f" {name} - {kind}" for name, kind, _ in pose) + self.parameters
        needs = all_true([*(binding for _, _, binding in pose), *self.needs])
        return (
            f"  (:action {self.name}\n    :parameters ({parameters.strip()})\n"
            f"    :precondition {needs}\n    :effect {effects})"
        )


def robot_actions(words: Vocabulary, sites: Mapping[Placement, str] | None) -> list[Schema]:
    """`sites` has the deliveries' flags. With None, the actions are dictated, and need no permission."""

    def permitted(*conditions: str) -> str:
        return "(and)" if sites is None else any_true(conditions)

    deliveries = [_delivery(words, fact, flag) for fact, flag in (sites or {}).items()]
    schemas = list(_driving(words))
    if words.world.doors:
        schemas += _at_doors(permitted)
    if words.movable:
        schemas += [*_picks(words, permitted), *_drops(permitted("(may-drop ?t)", *deliveries))]
    if sites is None:
        schemas.append(Schema("wait", (), (), "", WAIT, 1))
    if words.world.doors:
        needs = (*_CAN_OPEN, permitted("(opens-later ?t)"))
        schemas.append(Schema("open-and-forward", needs, (*_OPENS, *_MOVES), _THING, FORWARD, 2))
    return schemas


def _delivery(words: Vocabulary, fact: Placement, flag: str) -> str:
    if isinstance(fact, On):
        there = f"(stands {words.name(fact.holder)} ?n)"
    else:
        there = words.place(fact, fact.region.cells, "?n")
    return f"(and {flag} (= ?t {words.name(fact.thing)}) {there})"


def _driving(words: Vocabulary) -> Iterator[Schema]:
    open_door = "(exists (?d - thing) (and (stands ?d ?n) (is-open ?d)))"
    free = any_true(["(clear ?n)", open_door]) if words.world.doors else "(clear ?n)"
    yield Schema("forward", (free,), _MOVES, "", FORWARD, 1)
    turns = ("(not (facing ?h))", "(facing ?g)")
    yield Schema("left", ("(right-of ?g ?h)",), turns, " ?g - heading", LEFT, 1)
    yield Schema("right", ("(right-of ?h ?g)",), turns, " ?g - heading", RIGHT, 1)


def _at_doors(permitted: Permission) -> Iterator[Schema]:
    yield Schema("open", (*_CAN_OPEN, permitted("(not (opens-later ?t))")), _OPENS, _THING, OPEN, 1)
    can_close = ("(stands ?t ?n)", "(is-open ?t)", permitted("(may-shut ?t)"))
    yield Schema("close", can_close, ("(shut ?t)", "(not (is-open ?t))"), _THING, CLOSE, 1)


def _picks(words: Vocabulary, permitted: Permission) -> Iterator[Schema]:
    can = ("(empty)", "(movable ?t)", permitted("(may-pick ?t)"))
    takes = ("(holding ?t)", "(not (empty))", "(not (rests ?t ?n))")
    clears = (*takes, "(not (stands ?t ?n))", "(clear ?n)")
    yield Schema("pick-up", (*can, "(stands ?t ?n)"), clears, _THING, PICK, 1)
    on_holder = (*can, "(on ?t ?b)", f"({words.lies} ?t ?n)")
    yield Schema("pick-from", on_holder, (*takes, "(not (on ?t ?b))"), _THING_AND_HOLDER, PICK, 1)


def _drops(permission: str) -> Iterator[Schema]:
    can, lets_go = ("(holding ?t)", permission), ("(empty)", "(not (holding ?t))")
    fills = (*lets_go, "(stands ?t ?n)", "(rests ?t ?n)", "(not (clear ?n))")
    yield Schema("drop", (*can, "(clear ?n)"), fills, _THING, DROP, 1)
    at_holder, lies_on = (*can, "(stands ?b ?n)", "(holder ?b)"), (*lets_go, "(on ?t ?b)")
    stays = (*lies_on, "(rests ?t ?n)")
    yield Schema("drop-on", (*at_holder, "(not (movable ?b))"), stays, _THING_AND_HOLDER, DROP, 1)
    yield Schema("drop-in", (*at_holder, "(movable ?b)"), lies_on, _THING_AND_HOLDER, DROP, 1)
