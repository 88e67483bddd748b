"""Replace "it", "them", "there", "one" and "other" by what they point back to."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from wayword.grounding.atlas import Entity
from wayword.grounding.delivery import restored
from wayword.grounding.draft import Work
from wayword.grounding.frames import HANDLING, Frame, Refusal, subterms, term
from wayword.grounding.reference import Fit, anything, everyone, is_door, is_place, is_plural, is_portable
from wayword.grounding.scene import Scene
from wayword.logic import App, Bind, Const, Term, Var, call, conjuncts, constants, span_of
from wayword.logic.terms import AND, NOT, SOME, THE
from wayword.planner.constraints import Now
from wayword.planner.formulas import all_of

_PRONOUNS = frozenset({"it", "them", "there", "start"})
_POINTERS = _PRONOUNS | {"one", "other"}
_ONE, _OTHER = call("one", Var(0)), call("other", Var(0))
_GROUPS = ("and", "or", "but", "every", "several", "just")
_FITS: dict[str, Fit] = {
    **dict.fromkeys(["take", "put", "bring", "held", "with_thing", "swap"], is_portable),
    **dict.fromkeys(["open", "close", "lock", "opened", "shut", "locked"], is_door),
    **dict.fromkeys(["on", "in", "out", "via", "along", "empty"], is_place),
}


def phrases_in(whole: Term) -> Iterator[Term]:
    """The outermost noun phrases, in order."""
    if isinstance(whole, Entity) or (isinstance(whole, Bind) and whole.sign in (THE, SOME)):
        yield whole
    elif isinstance(whole, Bind):
        yield from phrases_in(whole.body)
    elif isinstance(whole, App) and whole.head in _GROUPS:
        yield whole
    elif isinstance(whole, App):
        if whole.head == "is" and (subject := _subject(whole)) is not whole.args[0]:
            yield subject
        for arg in whole.args:
            yield from phrases_in(arg)


def subjects_in(whole: Term) -> list[Term]:
    return [_subject(part) for part in subterms(whole) if isinstance(part, App) and part.head == "is"]


def _subject(statement: App) -> Term:
    """After "a mug is on the sofa", "it" is not any mug but one that is on the sofa."""
    subject, described = statement.args[0], term("λx.$1(x)", statement.args[1])
    if isinstance(subject, Bind) and subject.sign == SOME and isinstance(described, Bind):
        return Bind(subject.sign, call(AND, subject.body, described.body))
    return subject


def _is_several(phrase: Term) -> bool:
    return is_plural(phrase) or (isinstance(phrase, App) and phrase.head == "and")


def _role(part: App) -> str:
    """What a pronoun here must be fit for: in "you are holding it", being held."""
    said = [word for word in constants(part.args[1]) if word in _FITS] if part.head == "is" else []
    return said[0] if said and said[0] not in ("on", "in") else str(part.head)


def points_back(said: Term) -> bool:
    return not _POINTERS.isdisjoint(constants(said))


def resolve(work: Work, clause: Term) -> Term:
    return _Resolver(work, clause).rewrite(clause, "", ()) if points_back(clause) else clause


class _Resolver:
    def __init__(self, work: Work, clause: Term) -> None:
        self.work, self.scene = work, Scene(work.atlas, work.draft.state)
        self.nouns: list[Entity] = []  # what the enclosing phrase is about: "the mug by the red one"
        self.may_look_ahead = Frame.of(clause).kind == "if"  # "if it is shut, open the door"
        self.local: list[Term] = []  # the clause's own phrases, last first
        self.subjects: list[Term] = []  # those of them that it is about
        self.hear(clause)

    def hear(self, said: Term) -> None:
        closed = (p for p in phrases_in(said) if not points_back(p) and self.scene.is_closed(p))
        self.local = sorted([*closed, *self.local], key=lambda phrase: -(span_of(phrase) or (0, 0))[0])
        themes = (x.args[1] for x in subterms(said) if isinstance(x, App) and x.head in HANDLING)
        self.subjects += [*subjects_in(said), *themes]

    def _of_its_noun(self, body: Term) -> list[Entity]:
        nouns = [
            part.head
            for part in conjuncts(body)
            if isinstance(part, App) and part.head in self.work.atlas.nouns.values()
        ]
        return list(self.work.atlas.index.get(str(nouns[-1]), ())) if nouns else []

    def antecedents(self, word: Term) -> list[Term]:
        position = (span_of(word) or (len(self.work.context.text), 0))[0]
        before = [phrase for phrase in self.local if (span_of(phrase) or (0, 0))[1] <= position]
        if word == "it":  # "if the ball is not in the box, put it there"
            before.sort(key=lambda phrase: phrase not in self.subjects)
        earlier = [*before, *self.work.draft.mentions, *self.work.context.mentions]
        return self.local[::-1] if self.may_look_ahead and not earlier else earlier

    def named(self, phrase: Term) -> list[Entity]:
        known = next((r.selection for r in reversed(self.work.draft.referents) if r.phrase is phrase), None)
        return everyone(known) if known else list(self.scene.members(phrase))

    def kin(self, phrase: Term, exactly: bool) -> list[Entity]:
        """What a phrase named or, if there is no such thing, the others that its noun fits."""
        named = self.settled(phrase) if exactly else self.named(phrase)
        return named or (self._of_its_noun(phrase.body) if isinstance(phrase, Bind) and not exactly else [])

    def fittest_first(self, phrases: list[Term], role: str) -> list[Term]:
        if _FITS.get(role) is not is_portable:
            return phrases
        return sorted(phrases, key=lambda phrase: not any(map(is_portable, self.kin(phrase, False))))

    def settled(self, phrase: Term) -> list[Entity]:
        """Of those that "a mug" offered, the one that was moved, or that the plan is now held to moving."""
        named, work = self.named(phrase), self.work
        if len(named) < 2 or not all(map(is_portable, named)):
            return named
        world, before, after = work.atlas.world, work.beginning.layout, work.scene.state.layout
        moved = [x for x in named if world.place(before, x.thing.id) != world.place(after, x.thing.id)]
        if work.draft.steps and 0 < len(moved) < len(named):
            work.add(Now(all_of(restored(work, x.thing.id, world.place(after, x.thing.id)) for x in moved)))
        return moved or named

    def is_unseen(self, phrase: Term) -> bool:
        """What an exploring robot has yet to see may fit any verb."""
        return self.work.atlas.is_partial and not self.scene.members(phrase)

    def rewrite(self, part: Term, role: str, taken: tuple[Term, ...]) -> Term:
        """`taken` is what the clause already handles: nobody puts the book on the book."""
        if isinstance(part, Const):
            return self.pronoun(part, role, taken) if part in _PRONOUNS else part
        if isinstance(part, Bind):
            body, outer = self.description(part, role), self.nouns
            if part.sign in (THE, SOME):
                self.nouns = self._of_its_noun(body)
            body, self.nouns = self.rewrite(body, role, taken), outer
            return Bind(part.sign, body)
        if isinstance(part, Var):
            return part
        args = []
        for arg in part.args:
            args.append(done := self.rewrite(arg, role if part.head in _GROUPS else _role(part), taken))
            if part.head == "if" and len(args) == 2:  # "if there is a mug there, get it"
                self.hear(done)
            if isinstance(done, App) and done.head in ("put", "bring", "likewise"):
                taken = (*taken, done.args[1])
        return call(part.head, *args)

    def description(self, phrase: Bind, role: str) -> Term:
        """ "The other one" is of the same kind as the last thing that fits the rest, and not that thing."""
        parts = conjuncts(phrase.body)
        rest = [part for part in parts if part not in (_ONE, _OTHER)]
        if len(rest) == len(parts):
            return phrase.body
        words = [
            part
            for part in rest
            if isinstance(part, App) and part.args == (Var(0),) and part.head != "plural"
        ]
        enclosing = [self.nouns] if self.nouns and _OTHER not in parts else []
        antecedents = self.antecedents(phrase)
        absent = [p for p in antecedents[:1] if isinstance(p, Bind) and not self.named(p)]
        if absent and parts == (_ONE,) and role == "present":  # "a green mug, if there is one"
            return absent[0].body
        earlier = (self.kin(p, _OTHER in parts) for p in self.fittest_first(antecedents, role))
        for named in filter(None, chain(enclosing, earlier)):
            kind = [call(named[0].kind, Var(0))] if _ONE in parts or not words else []
            alike = self.scene.members(Bind(phrase.sign, call(AND, *kind, *words)))
            excluded = named if _OTHER in parts else []
            if alike.keys() - excluded and (kind or alike.keys() & named):
                return call(AND, *kind, *rest, *(call(NOT, call("equals", Var(0), x)) for x in excluded))
        if not rest or (_OTHER in parts and not words):
            raise self.unclear(phrase)
        if _OTHER in parts and call("room", Var(0)) in rest:  # other than the one that the robot is in
            rest = [*rest, call(NOT, call("in", Const("you"), Var(0)))]
        return call(AND, *rest)

    def side_of(self, door: Term) -> Term:
        """ "In there", said of a door, is in the room that it is named after, or else beyond it."""
        inner = [p for p in subterms(door) if p is not door and isinstance(p, Bind) and p.sign in (THE, SOME)]
        return term("λx.equals(x, $1)", inner[0]) if inner else term("λx.¬in(you, x)")

    def unclear(self, phrase: Term) -> Refusal:
        said = self.work.context.quote(phrase) or "it"
        return Refusal("not_understood", f'I do not know what "{said}" refers to.', "missing")

    def as_groups(self, phrases: list[Term]) -> list[Term]:
        """What "them" can be: a plural, or else the last two that were named, if they are of one sort."""
        if groups := [p for p in phrases if is_plural(p) or (isinstance(p, App) and p.head != "or")]:
            return groups
        pair = list(dict.fromkeys(phrases))[:2]
        sorts = {x.sort for phrase in pair for x in self.named(phrase)[:1]}
        return [App(Const("and"), (pair[1], pair[0]))] if len(pair) == 2 and len(sorts) < 2 else pair[:1]

    def pronoun(self, word: Const, role: str, taken: tuple[Term, ...]) -> Term:
        work = self.work
        if word == "start":
            return work.starting_spot()
        fit = is_place if word == "there" else _FITS.get(role, anything)
        taken = () if fit is is_portable else taken
        earlier = [phrase for phrase in self.antecedents(word) if phrase not in taken and phrase != "me"]
        fitting = [p for p in earlier if any(map(fit, self.named(p))) or self.is_unseen(p)]
        if word == "them":
            fitting = self.as_groups(fitting)
        elif word == "it" and fitting[1:] and _is_several(fitting[0]) and not _is_several(fitting[1]):
            fitting = fitting[1:]  # "put the mugs in the box and bring it here"
        if word == "there" and role == "in" and fitting and all(map(is_door, self.named(fitting[0]))):
            return term("ιx.room(x) ∧ in($1, x) ∧ $2(x)", fitting[0], self.side_of(fitting[0]))
        held = work.scene.state.layout.held if not fitting else None
        if fitting or (held and fit is not is_door and word == "it"):
            return fitting[0] if fitting else work.atlas.things[str(held)]
        if earlier:
            return earlier[0]
        if work.atlas.is_halls:
            return term("εx.hall(x)" if role == "along" else "εx.spot(x)")
        raise self.unclear(word)
