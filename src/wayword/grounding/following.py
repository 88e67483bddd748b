"""Extend a draft by the routes that best fit a clause, given what the robot has just done."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from wayword.grounding.anaphora import phrases_in
from wayword.grounding.draft import Context, Draft, Features, settled
from wayword.grounding.frames import Frame, Refusal
from wayword.grounding.landmarks import landmarks_in
from wayword.grounding.routes import Route, Stop, stepped, words_ahead
from wayword.grounding.scene import Scene
from wayword.grounding.turns import Turning
from wayword.grounding.walks import Walk
from wayword.logic import Term
from wayword.planner.constraints import Constraint, Do, Now
from wayword.planner.facts import Facing, OnCell
from wayword.planner.formulas import all_of
from wayword.world import Action, State, ahead
from wayword.world.rules import FORWARD

_ROUTES, _MARGIN = 7, 7.5  # kept for each clause and pose


class _Option(NamedTuple):
    score: float
    route: Route
    features: Features
    steps: tuple[Constraint, ...]
    notes: tuple[str, ...]


def wording(actions: Iterable[Action]) -> str:
    return ", ".join(_run_wording(action, len(list(run))) for action, run in groupby(actions))


def _run_wording(action: Action, times: int) -> str:
    if action == FORWARD:
        return "go forward 1 step" if times == 1 else f"go forward {times} steps"
    turn = f"turn {action.lower()}"
    return {1: turn, 2: "turn around"}.get(times, f"{turn} {times} times")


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
        self._quotes: dict[Term, str] = {}
        self._weights: dict[str, float] = {}

    def options(self, state: State) -> list[_Option]:
        """The best few routes from a pose. Each feature counts for all clauses, and for this kind."""
        if state not in self._options:
            scene, guess = Scene(self.context.atlas, state), self.context.guess
            routes = (
                self.walk.routes(scene, guess) if self.walk else Turning(self.frame, scene, guess).routes()
            )
            ranked = sorted(((self._rough(route), route) for route in routes), key=lambda pair: -pair[0])
            usable = [pair for pair in ranked if guess or not pair[1].flaw] or ranked[:1]
            self._options[state] = [
                self._option(route)
                for score, route in usable[: 2 * _ROUTES]
                if score > usable[0][0] - _MARGIN
            ]
        return self._options[state]

    def _rough(self, route: Route) -> float:
        """Most of a route's score, without building its features: there are many routes to sift."""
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
        notes = (f"{self.quote(route.flaw)!r} did not fit what I saw",) if route.flaw else ()
        return _Option(_score(self.context, features), route, features, _steps(route.stop), notes)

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
        if "unsaid_turn" in route.marks and draft.gait == "walked" and self._enters_mentioned(draft, route):
            features += (("unsaid_turn.mentioned", 1.0),)
        score = option.score + _score(self.context, features)
        return _Option(score, route, option.features + features, option.steps, option.notes)

    def _enters_mentioned(self, draft: Draft, route: Route) -> bool:
        """After "go to the pink hall", the next steps are likely to be down that hall."""
        atlas, (cell, _, layout) = self.context.atlas, draft.state
        if not (atlas.is_halls and route.stop.cells and draft.mentions):
            return False
        way = next(way for way in range(4) if ahead(cell, way) == route.stop.cells[0])
        scene = Scene(atlas, draft.state)
        new = words_ahead(Scene(atlas, State(cell, way, layout))) - words_ahead(scene)
        return any(mark & new for mark in landmarks_in(scene, draft.mentions[0]))

    def quote(self, flaw: Term) -> str:
        if flaw not in self._quotes:
            self._quotes[flaw] = self.context.quote(flaw) or self.context.quote(self.frame.term)
        return self._quotes[flaw]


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
        _moved(draft, option, _gait(option.route, frame) or draft.gait)
        for rank, option in enumerate(options)
        if (rank < _ROUTES or not option.steps) and option.score > options[0].score - _MARGIN
    ]


def _gait(route: Route, frame: Frame) -> str | None:
    """What the route did, in a word that the next clause's features begin with. None: as before."""
    if route.kind in ("turn", "face"):
        return "branched" if frame.has("branch", "along") else "turned" if route.kind == "turn" else "faced"
    if route.stop.cells and not frame.has("to", "until", "post", "place", "len", "far", "past"):
        return "wandered"
    return "walked" if route.stop.cells else "faced" if route.kind == "move" else None


def _steps(stop: Stop) -> tuple[Constraint, ...]:
    text = wording(stop.actions)
    return tuple([Do(action, text) for action in stop.actions])


def _moved(draft: Draft, option: _Option, gait: str) -> Draft:
    stop, steps = option.route.stop, (*draft.steps, *pin(draft), *option.steps)
    return draft._replace(
        state=stop.state,
        score=draft.score + option.score,
        steps=steps,
        planned=len(steps),
        pinned=True,
        gait=gait,
        trail=draft.trail.union((draft.state.cell, *stop.cells[:-1])) if stop.cells else draft.trail,
        notes=draft.notes + option.notes,
        history=(option.features, draft.history),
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
            route, note = Route(onward, "onward", "bare", (), (), None), "I went on after the last turn"
            step = _Option(0, route, (), _steps(onward), (note,))
            endings.append(_ended(context, _moved(draft, step, "onward")))
    return endings


def _ended(context: Context, draft: Draft) -> Draft:
    start = context.start.cell
    idle = draft.state.cell == start and (start in draft.trail or not draft.trail)  # and not told to go back
    ending = f"end.{draft.gait}"
    return draft.scored(context, ending, "end.at_start") if idle else draft.scored(context, ending)
