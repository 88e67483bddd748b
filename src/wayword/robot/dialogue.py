"""What the robot remembers from one turn to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from wayword.grounding.atlas import Entity
from wayword.grounding.draft import Command, Context, Draft, Question, Rule, Selection
from wayword.grounding.reference import as_term, is_plural
from wayword.grounding.scene import Scene
from wayword.logic import App, Span, Term
from wayword.parser.pack import Lesson
from wayword.planner import Plan
from wayword.planner.monitor import remaining
from wayword.world import Place, State, World

_UNDOABLE = 20  # commands


@dataclass(frozen=True)
class Pending:
    """A command that waits for the answer to "which one?"."""

    text: str
    question: Question
    chosen: Mapping[tuple[Term, Span | None], Selection]


@dataclass(frozen=True)
class Deed:
    plan: Plan
    trace: Sequence[State]
    rules: Sequence[str]


@dataclass(frozen=True)
class Memory:
    mentions: tuple[Term, ...] = ()
    commands: tuple[Command, ...] = ()  # the latest few that were not undone, oldest first
    deed: Deed | None = None
    origins: Mapping[str, Place] = field(default_factory=dict)
    orders: tuple[Rule, ...] = ()
    pending: Pending | None = None
    lessons: tuple[Lesson, ...] = ()  # the words and phrases that it was taught
    wary_of: tuple[Entity, ...] = ()  # named in a prohibition that was not understood
    attempt: Command | None = None  # the last turn, if it was refused: a correction mends that one
    suggested: str | None = None  # the words that a yes would run, after "did you mean …?"
    unfinished: str | None = None  # the last turn, if it lacked a destination
    said: Term | None = None  # the last turn, if it was only a question or a rule

    @property
    def last(self) -> Command | None:
        return self.commands[-1] if self.commands else None

    def having_done(self, draft: Draft, start: State) -> Memory:
        if "undo" in dict(draft.acts):
            return replace(self, commands=self.commands[:-1])
        return replace(
            self, commands=(*self.commands[-_UNDOABLE:], Command(draft.clauses, draft.referents, start))
        )

    def having_heard(self, context: Context, draft: Draft) -> Memory:
        """Phrases are remembered as what they referred to, since the world may change."""
        known = {id(referent.phrase): referent.selection for referent in draft.referents}
        scene, mentions = Scene(context.atlas, context.start), list[Term]()
        for phrase in draft.mentions:
            named = tuple(scene.members(phrase))
            together = is_plural(phrase) or (isinstance(phrase, App) and phrase.head != "or")
            selection = known.get(id(phrase)) or (
                (named,) if together and named else tuple((x,) for x in named[:50])
            )
            mentions += [as_term(selection)] if selection else []
        return replace(
            self,
            mentions=tuple(dict.fromkeys([*mentions, *self.mentions[:4]]))[:8],
            pending=None,
            attempt=None,
            unfinished=None,
            said=None if draft.steps else draft.clauses[-1] if draft.rules and draft.clauses else draft.asked,
        )

    def having_moved(self, world: World, trace: Sequence[State]) -> Memory:
        first, last = trace[0].layout, trace[-1].layout
        moved = (
            name
            for name in (*first.places, *last.places)
            if world.place(first, name) != world.place(last, name)
        )
        origins = {name: place for name in moved if any(place := world.place(first, name))}
        orders = tuple(rule._replace(formula=remaining(rule.formula, world, trace)) for rule in self.orders)
        return replace(self, origins={**self.origins, **origins}, orders=orders)

    def without_orders(self, lifted: Sequence[Rule]) -> Memory:
        return replace(self, orders=tuple(rule for rule in self.orders if rule not in lifted))
