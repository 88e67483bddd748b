"""Extend a draft by the routes that best fit a clause, given what the robot has just done."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from wayword.grounding.anaphora import phrases_in
from wayword.grounding.draft import Context, Draft, Features, settled
from wayword.grounding.frames import Frame, Refusal
from wayword.grounding.routes import Route, Stop, stepped
from wayword.grounding.scene import Scene
from wayword.grounding.turns import turns
from wayword.grounding.walks import Walk
from wayword.logic import Term
from wayword.planner.constraints import Constraint, Do, Now
from wayword.planner.facts import Facing, OnCell
from wayword.planner.formulas import all_of
from wayword.world import Action, State
from wayword.world.rules import FORWARD

_ROUTES, _MARGIN = 6, 9.0  # kept for each clause and pose


class _Option(NamedTuple):
    score: float
    route: Route
    features: Features


def wording(actions: Iterable[Action]) -> str:
    runs = [(action, len(list(run))) for action, run in groupby(actions)]
    turned = {1: "turn {}", 2: "turn around"}
    return ", ".join(
        f"go forward {n} step{'s' * (n > 1)}"
        if action == FORWARD
        else turned.get(n, f"turn {{}} {n} times").format(action.lower())
        for action, n in runs
    )


def pin(draft: Draft) -> tuple[Constraint, ...]:
    """What follows is relative to this pose, so an earlier goal must be reached in just this one."""
    return () if draft.pinned else (Now(all_of([OnCell(draft.state.cell), Facing(draft.state.heading)])),)


def _score(context: Context, features: Features) -> float:
    weigh = context.weigh
    return sum([weigh(name) * value for name, value in features])


class _Clause:
    """What is worked out once for a clause, however many drafts it extends."""

    def __init__(self, context: Context, frame: Frame, kind: str) -> None:
        self.context, self.frame = context, frame
        self.walk = None if kind == "turn" else Walk(frame, kind, Scene(context.atlas, context.start))
        self.mentions = tuple(phrases_in(frame.term))[::-1][:2]
        self.verb = context.quote(frame.term).partition(" ")[0].lower()
        self.reverses = "rear" in frame.each("dir") or frame.has("back")
        self._options: dict[State, list[_Option]] = {}
        self._weights: dict[str, float] = {}

    def options(self, state: State) -> list[_Option]:
        """The best few routes from a pose. Each feature counts for all clauses, and for this kind."""
        if state not in self._options:
            scene, guess = Scene(self.context.atlas, state), self.context.guess
            routes = self.walk.routes(scene, guess) if self.walk else turns(self.frame, scene, guess)
            ranked = sorted(((self._rough(route), route) for route in routes), key=lambda pair: -pair[0])
            usable = [pair for pair in ranked if guess or not pair[1].flaw] or ranked[:1]
            self._options[state] = [
                self._option(route)
                for score, route in usable[: 2 * _ROUTES]
                if score > usable[0][0] - _MARGIN
            ]
        return self._options[state]

    def _rough(self, route: Route) -> float:
        weights, weigh, total = self._weights, self.context.weigh, 0.0
        for name, value in route.features:
            if name not in weights:
                weights[name] = weigh(name) + weigh(f"{route.kind}/{name}")
            total += weights[name] * value
        return total

    def _option(self, route: Route) -> _Option:
        features = (
            *route.features,
            *[(f"{route.kind}/{name}", value) for name, value in route.features],
            *[(f"{route.kind}/{route.shape}/{self.verb}:{mark}", 1.0) for mark in route.marks[:1]],
        )
        return _Option(_score(self.context, features), route, features)

    def after(self, draft: Draft, option: _Option) -> _Option:
        """A route is likelier or not for what came before: people seldom turn twice, or double back."""
        route = option.route
        features = tuple(
            [
                (f"{draft.gait}{scope}/{mark}", 1.0)
                for mark in route.marks
                for scope in ("", f"/{route.kind}/{route.shape}")
            ]
        )
        if self.context.atlas.is_halls and not draft.trail.isdisjoint(route.stop.cells):
            features += (("retraced", 1.0),)
        return _Option(option.score + _score(self.context, features), route, option.features + features)

    def quote(self, flaw: Term) -> str:
        return self.context.quote(flaw) or self.context.quote(self.frame.term)


def followed(context: Context, draft: Draft, frame: Frame, kind: str) -> list[Draft]:
    """`kind` is "turn", or the kind of a Walk."""
    draft, key = settled(context, draft), (frame, kind)
    clause = context.routes.get(key)
    if not isinstance(clause, _Clause):
        clause = context.routes[key] = _Clause(context, frame, kind)
    options = sorted((clause.after(draft, x) for x in clause.options(draft.state)), key=lambda x: -x.score)
    if not options or (options[0].route.flaw and not context.guess):
        culprit = clause.quote((options and options[0].route.flaw) or frame.term)
        raise Refusal("impossible", f"From there, {culprit!r} does not fit what I see.", "misfit")
    draft = draft._replace(
        mentions=(*clause.mentions, *draft.mentions[:4]),
        trail=frozenset() if clause.reverses else draft.trail,
    )
    return [
        _moved(draft, route.stop, score, features)._replace(
            gait=_gait(route, frame) or draft.gait,
            notes=(*draft.notes, f"{clause.quote(route.flaw)!r} did not fit what I saw")
            if route.flaw
            else draft.notes,
        )
        for score, route, features in options[:_ROUTES]
        if score > options[0].score - _MARGIN
    ]


def _gait(route: Route, frame: Frame) -> str | None:
    if route.kind in ("turn", "face"):
        return "branched" if frame.has("branch", "along") else "turned" if route.kind == "turn" else "faced"
    return "walked" if route.stop.cells else "faced" if route.kind == "move" else None


def _moved(draft: Draft, stop: Stop, score: float, features: Features) -> Draft:
    text = wording(stop.actions)
    steps = (*draft.steps, *pin(draft), *[Do(action, text) for action in stop.actions])
    return draft._replace(
        state=stop.state,
        score=draft.score + score,
        steps=steps,
        planned=len(steps),
        pinned=True,
        trail=draft.trail.union((draft.state.cell, *stop.cells[:-1])) if stop.cells else draft.trail,
        history=(features, draft.history),
    )


def finished(context: Context, drafts: list[Draft]) -> list[Draft]:
    """Directions lead somewhere: under --guess, a last "take a left" may mean a step down that hall too."""
    if not context.guess or not context.atlas.is_halls:
        return drafts
    endings = []
    for draft in drafts:
        if draft.planned < len(draft.steps) or draft.rules or draft.gait == "opening":
            endings.append(draft)
            continue
        endings.append(_ended(context, draft))
        onward = stepped(context.atlas.world, Stop(draft.state, draft.state, ()))
        if onward and draft.gait == "branched":
            notes = (*draft.notes, "I went on one step after the last turn")
            endings.append(_ended(context, _moved(draft, onward, 0, ())._replace(gait="onward", notes=notes)))
    return endings


def _ended(context: Context, draft: Draft) -> Draft:
    names = [f"end.{draft.gait}", *["end.at_start"] * (draft.state.cell == context.start.cell)]
    return draft.scored(context, *names)
