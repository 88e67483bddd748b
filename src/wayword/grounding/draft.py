"""A draft: one way to read an utterance so far, with its score and where it would leave the robot."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wayword import limits
from wayword.grounding.atlas import Atlas, Entity
from wayword.grounding.frames import Frame, Refusal
from wayword.grounding.pragmatics import Pragmatics
from wayword.grounding.scene import Scene
from wayword.logic import Span, Term, span_of
from wayword.logic.terms import wording_of
from wayword.planner import Plan, solve
from wayword.planner.constraints import Constraint, During, in_order, subgoals
from wayword.planner.formulas import TRUE, Formula, all_of, holds, invariant
from wayword.world import Cell, Place, State, replay

Selection = tuple[tuple[Entity, ...], ...]  # any one of these groups will do, and all of its members
Features = tuple[tuple[str, float], ...]


class Referent(NamedTuple):
    phrase: Term
    selection: Selection
    listener: Mapping[Entity, float] | None = None  # how likely each candidate was, if pragmatics chose

    @property
    def span(self) -> Span | None:
        return span_of(self.phrase)


class Question(NamedTuple):
    phrase: Term
    candidates: tuple[Entity, ...]


class Answer(NamedTuple):
    text: str
    value: bool | int | list[str] | None = None


class Rule(NamedTuple):
    formula: Formula
    text: str
    position: int  # how many steps had been said when it was
    scope: tuple[int, int] | None = None  # the steps that it covers; None: the whole utterance
    avoids: Formula | None = None  # the place, if it only keeps the robot out of one
    standing: bool = False
    about: tuple[Entity, ...] = ()
    leg: int | None = None  # the step that it was said together with
    order: tuple[Formula, Formula] | None = None  # if it only puts one thing before another, those two
    sense: str = ""  # what only the whole utterance can settle: "again", "only" or "once_each"
    implied: bool = False  # suggested rather than said, and so dropped if no plan can keep it
    shown: Formula | None = None  # the standard pattern that `ltl` gives for it, if that differs


class Link(NamedTuple):
    """The steps of one clause with an "after" or a "before"."""

    earlier: range
    own: range
    later: range
    joined: bool  # to the clause before by "and", rather than by "then"


class Command(NamedTuple):
    """An earlier turn that moved the robot."""

    clauses: tuple[Term, ...]
    referents: tuple[Referent, ...]
    start: State


@dataclass(frozen=True)
class Context:
    """All that a reading is read against."""

    atlas: Atlas
    text: str
    start: State
    weigh: Callable[[str], float]
    guess: bool = False
    laps: int = 1
    pragmatics: Pragmatics = field(default_factory=Pragmatics)
    orders: tuple[Rule, ...] = ()  # standing orders, and the rules of this utterance once they are known
    mentions: tuple[Term, ...] = ()  # from earlier turns, latest first
    last: Command | None = None
    origins: Mapping[str, Place] = field(default_factory=dict)  # where things were last picked up
    chosen: Mapping[tuple[Term, Span | None], Selection] = field(default_factory=dict)  # answers to "which?"
    said: Term | None = None  # the last turn, if it was only a question or a rule
    deadline: float = field(default_factory=lambda: time.monotonic() + limits.SEARCH_SECONDS)
    routes: dict[object, object] = field(default_factory=dict)  # routes already worked out

    @property
    def seconds(self) -> float:
        """What is left of the time for this turn's searches."""
        return self.deadline - time.monotonic()

    @property
    def just_ordered(self) -> bool:
        return self.said is not None and Frame.of(self.said).kind == "rule"

    def quote(self, term: Term) -> str:
        return wording_of(term, self.text)


class Draft(NamedTuple):
    state: State  # after the first `planned` steps
    score: float = 0.0
    steps: tuple[Constraint, ...] = ()
    planned: int = 0
    pinned: bool = True  # whether every plan for the steps so far ends in `state`
    rules: tuple[Rule, ...] = ()
    links: tuple[Link, ...] = ()
    group: int = 0  # the step at which the current run of "and" began
    carrying: Selection = ()  # what it was told to pick up, and not yet to put down
    mentions: tuple[Term, ...] = ()
    referents: tuple[Referent, ...] = ()
    clauses: tuple[Term, ...] = ()
    before: Draft | None = None  # the draft before the last clause, to which a correction returns
    declined: bool | None = None  # whether the last "if" was false
    notes: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()
    asked: Term | None = None  # the question that was answered last
    acts: tuple[tuple[str, tuple[Entity, ...]], ...] = ()  # moves in the dialogue: cancel, lift, why…
    lifted: tuple[Rule, ...] = ()  # standing orders that it ends
    placed: tuple[tuple[Selection, Formula], ...] = ()  # each "a mug" that was put somewhere, and where
    question: Question | None = None
    refusal: Refusal | None = None
    gait: str = "alone"  # what the last route did; before any, "opening" if more sentences follow
    trail: frozenset[Cell] = frozenset()  # the cells that its routes have left behind
    meanings: tuple[Term, ...] = ()
    history: tuple[object, ...] = ()  # (features or a reading, the history before it)

    def scored(self, context: Context, *names: str) -> Draft:
        features = tuple((name, 1.0) for name in names)
        return self._replace(
            score=self.score + sum(map(context.weigh, names)), history=(features, self.history)
        )

    def records(self) -> Iterator[object]:
        history = self.history
        while history:
            yield history[0]
            history = history[1]  # type: ignore[assignment]


class Work:
    """A draft while one clause is added to it."""

    def __init__(self, context: Context, draft: Draft) -> None:
        self.context, self.draft, self.atlas = context, draft, context.atlas

    @property
    def scene(self) -> Scene:
        """The world as the steps so far would leave it."""
        self.draft = settled(self.context, self.draft)
        return Scene(self.atlas, self.draft.state)

    def scene_for(self, term: Term) -> Scene:
        """A scene in which a term has its right value; most terms need no planning for that."""
        stale = Scene(self.atlas, self.draft.state)
        return self.scene if stale.depends(term) else stale

    def add(self, *steps: Constraint) -> None:
        self.draft = self.draft._replace(steps=self.draft.steps + steps, pinned=False)
        if len(self.draft.steps) > limits.SUBGOALS // 4 or subgoals(in_order(steps)) > 1:
            check_size(subgoals(in_order(self.draft.steps)))

    @property
    def beginning(self) -> State:
        """How things were when the utterance began or, before any step, when the last command did."""
        last = self.context.last
        return last.start if last and not self.draft.steps else self.context.start

    def starting_spot(self) -> Entity:
        """Where "back" is."""
        return self.atlas.spot(self.beginning.cell)

    def note(self, text: str) -> None:
        self.draft = self.draft._replace(notes=(*self.draft.notes, text))

    def answer(self, text: str, value: bool | int | list[str] | None = None) -> None:
        self.draft = self.draft._replace(answers=(*self.draft.answers, Answer(text, value)))

    def act(self, name: str, about: tuple[Entity, ...] = ()) -> None:
        self.draft = self.draft._replace(acts=(*self.draft.acts, (name, about)))

    def lift(self, orders: Iterable[Rule]) -> None:
        self.act("lift")
        self.draft = self.draft._replace(lifted=(*self.draft.lifted, *orders))

    def mention(self, phrase: Term) -> None:
        self.draft = self.draft._replace(mentions=(phrase, *self.draft.mentions[:7]))

    def score(self, *names: str) -> None:
        self.draft = self.draft.scored(self.context, *names)


def check_size(count: int) -> None:
    if count > limits.SUBGOALS:
        raise Refusal("not_understood", f"That is over the limit of {limits.SUBGOALS} subgoals.", "limit")


def settled(context: Context, draft: Draft) -> Draft:
    """Estimate where the steps lead. If they cannot be done, the planner will say why at the end.

    GaveUp ends the whole turn: as a refusal of one reading, it could lose to another's "impossible".
    """
    if draft.planned == len(draft.steps):
        return draft
    world, state = context.atlas.world, draft.state
    kept = [
        rule.formula
        for rule in (*context.orders, *draft.rules)
        if not rule.scope or rule.scope[1] > draft.planned
    ]
    rule = all_of(r for r in kept if (always := invariant(r)) and holds(always, world, state))
    steps = in_order(draft.steps[draft.planned :])
    plan = solve(world, state, steps if rule == TRUE else During(steps, rule), context.seconds / 3, why=False)
    if isinstance(plan, Plan):
        return draft._replace(state=replay(world, state, plan.actions)[-1], planned=len(draft.steps))
    return draft._replace(planned=len(draft.steps), pinned=True).scored(
        context, "no_plan" if context.guess else ""
    )
