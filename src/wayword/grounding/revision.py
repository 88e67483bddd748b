"""Clauses that lean on earlier ones: "again", "the same with the key", "no, the other one", "undo"."""

from __future__ import annotations

from collections.abc import Sequence

from wayword.grounding.anaphora import phrases_in
from wayword.grounding.atlas import Entity
from wayword.grounding.delivery import restored
from wayword.grounding.draft import Command, Draft, Work
from wayword.grounding.frames import HANDLING, Frame, Refusal, Unplaced, replaced, term
from wayword.grounding.reference import as_term, is_door, is_portable
from wayword.grounding.relations import heading_of
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import describe
from wayword.logic import Const, Term, constants
from wayword.planner.constraints import Now, Reach, any_order
from wayword.planner.facts import Facing, IsOpen, OnCell
from wayword.planner.formulas import all_of, negate
from wayword.world import HEADINGS

_DESTINATION = ("to", "place", "back", "somewhere", "alongside")


def last_command(work: Work) -> Command:
    if not work.context.last:
        raise Refusal("not_understood", "I have done nothing yet that this could refer to.", "missing")
    return work.context.last


def check_bare_no(work: Work, order: Term) -> None:
    """With nothing to correct, "no go there" forbids. Otherwise it must point back to be a correction."""
    last_command(work)
    if {"it", "them", "one", "other", "back"}.isdisjoint(constants(order)):
        said = work.context.quote(order)
        raise Refusal("ambiguous", f'Do you mean "no, {said}" or "do not {said}"?', "ambiguous")


def withdrawn(draft: Draft) -> Draft:
    """The draft without its last clause, but with its score and all that it has heard."""
    assert draft.before
    heard = draft.before._replace(mentions=draft.mentions, referents=draft.referents, meanings=draft.meanings)
    return heard._replace(score=draft.score, history=draft.history)


def restates(event: Term, clause: Term) -> bool:
    """Whether an event is the clause said again, perhaps more briefly."""
    same_verb = Frame.of(event).kind == Frame.of(clause).kind
    return same_verb and bool(said := set(phrases_in(event))) and said <= set(phrases_in(clause))


def frozen(command: Command) -> list[Term]:
    """An earlier command's clauses, with each phrase replaced by what it referred to then."""
    clauses = list(command.clauses)
    for referent in reversed(command.referents):
        clauses = [replaced(clause, referent.phrase, as_term(referent.selection)) for clause in clauses]
    return clauses


def _likeness(a: Entity, b: Entity) -> int:
    same_kind = a.kind == b.kind
    return (
        4 * same_kind
        + 2 * ((is_portable(a), is_door(a)) == (is_portable(b), is_door(b)))
        + (a.sort == b.sort)
    )


def substituted(work: Work, clauses: Sequence[Term], fragment: Frame) -> list[Term]:
    """The clauses again, with the fragment's phrase in place of the one that it most resembles."""
    scene, new = Scene(work.atlas, work.draft.state), fragment.args[0]
    like = next(iter(scene.members(new)), None)
    olds = [
        (phrase, x)
        for clause in clauses
        for phrase in phrases_in(clause)
        if scene.is_closed(phrase)
        for x in list(scene.members(phrase))[:1]
    ]
    unknown = [
        p for clause in clauses for p in phrases_in(clause) if scene.is_closed(p) and not scene.members(p)
    ]
    unwanted = {x for phrase in fragment.each("except") for x in scene.members(phrase)}
    if named := [(phrase, x) for phrase, x in olds if x in unwanted]:  # "not the box, the basket"
        olds, fragment = named, fragment.without("except")
    if not olds and not unknown:
        return [Frame((*Frame.of(term("λa.move(a) ∧ to(a, $1)", new)).roles, *fragment.roles[1:])).term]
    old = unknown[0] if unknown else max(olds, key=lambda pair: _likeness(pair[1], like) if like else 0)[0]
    if fragment.has(*_DESTINATION) and new not in dict(olds) and handles(clauses[-1:]):
        old = Frame.of(clauses[-1]).args[0]  # with a destination of its own, it can only be the load
    clauses = [replaced(clause, old, new) for clause in clauses]
    if extra := fragment.without("again").roles[1:]:
        frame = Frame.of(clauses[-1])
        if fragment.has(*_DESTINATION):
            frame = frame.without(*_DESTINATION)
            is_a_load = like is not None and is_portable(like)
            if frame.kind == "move" and not is_a_load and not work.context.guess:
                raise Unplaced(fragment.term)  # only a thing that is put has a destination too
            if frame.kind in ("take", "bring") and fragment.has("place") and not work.context.guess:
                work.score("unfit")  # in "get the mug and the book on the sofa", that says which book
            if frame.kind in ("take", "bring") or (frame.kind == "move" and is_a_load):
                theme = new if frame.kind == "move" else frame.args[0]
                frame = Frame(Frame.of(term("λa.put(a, $1)", theme)).roles + frame.roles[1:])
        clauses[-1] = Frame(frame.roles + extra).term
    return clauses


def fragment_alone(work: Work, fragment: Frame) -> Term:
    """A bare phrase with nothing to lean on: "kitchen" goes there, "mug on the table" is too little."""
    phrase = fragment.args[0]
    is_a_load = any(map(is_portable, work.scene_for(phrase).members(phrase)))
    if is_a_load and not fragment.has(*_DESTINATION) and not work.context.guess:
        raise Refusal("not_understood", f"What should I do with {work.context.quote(phrase)}?", "unplaced")
    verb = "λa.put(a, $1)" if fragment.has(*_DESTINATION) else "λa.move(a) ∧ to(a, $1)"
    return Frame((*Frame.of(term(verb, phrase)).roles, *fragment.roles[1:])).term


def takes_up(draft: Draft, topic: Term) -> bool:
    """Whether a pronoun has stood for the phrase: its words are then among those of some referent."""
    words = {word.span for word in constants(topic)} - {None}
    return any(word.span in words for referent in draft.referents for word in constants(referent.phrase))


def turn_from_the_start(work: Work, turn: Frame) -> Frame:
    """After "turn left", "no, right" is right of where the robot faced before."""
    ways = [heading_of(str(way), last_command(work).start.heading) for way in turn.each("dir")]
    return (
        turn.without("dir").plus("dir", Const(HEADINGS[ways[0]])) if ways and len(turn.roles) == 2 else turn
    )


def put_back(work: Work, command: Command, keeping: Sequence[Entity] = ()) -> None:
    """Return what a command moved, except for things that are to be moved on."""
    scene, world = work.scene, work.atlas.world
    now, then = scene.state.layout, command.start.layout
    moved = [
        work.atlas.things[name]
        for name in dict.fromkeys([*now.places, *then.places])
        if world.place(now, name) != world.place(then, name)
    ]
    steps = [
        Reach(restored(work, x.thing.id, world.place(then, x.thing.id)), f"put {describe(scene, x)} back")
        for x in moved
        if x not in keeping
    ]
    if steps:
        work.add(any_order(steps))


def handles(clauses: Sequence[Term]) -> bool:
    return any(Frame.of(clause).kind in HANDLING for clause in clauses)


def undo(work: Work) -> None:
    command, scene = last_command(work), work.scene
    world, then = scene.world, command.start
    put_back(work, command)
    changed = [
        door
        for door in world.doors
        if (world.door(then.layout, door) == "open") != (world.door(scene.state.layout, door) == "open")
    ]
    doors = [
        IsOpen(door) if world.door(then.layout, door) == "open" else negate(IsOpen(door)) for door in changed
    ]
    if any(world.door(then.layout, door) == "locked" for door in changed):
        work.note("I cannot lock a door again")
    work.add(Reach(all_of([OnCell(then.cell), Facing(then.heading), *doors]), "go back to where I was"))
    if then.layout.held:
        work.add(Now(restored(work, then.layout.held, world.place(then.layout, then.layout.held))))
