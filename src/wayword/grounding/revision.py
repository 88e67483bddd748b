"""Earlier clauses and commands: withdrawn, said again with another phrase, or undone."""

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
from wayword.logic import Const, Term
from wayword.planner.constraints import Now, Reach, any_order
from wayword.planner.facts import Facing, IsOpen, OnCell
from wayword.planner.formulas import all_of, negate
from wayword.world import HEADINGS

_DESTINATION = ("to", "place", "back", "somewhere", "alongside")


def last_command(work: Work) -> Command:
    if not work.context.last:
        raise Refusal("not_understood", "I have done nothing yet that this could refer to.", "missing")
    return work.context.last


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


def substituted(work: Work, clauses: Sequence[Term], fragment: Frame) -> list[Term]:
    """The clauses again, with the fragment's phrase in place of the one that it most resembles."""
    scene, new = Scene(work.atlas, work.draft.state), fragment.args[0]
    phrases = [phrase for clause in clauses for phrase in phrases_in(clause) if scene.is_closed(phrase)]
    if not phrases:
        return [Frame((*Frame.of(term("λa.move(a) ∧ to(a, $1)", new)).roles, *fragment.roles[1:])).term]
    unwanted = {x for phrase in fragment.each("except") for x in scene.members(phrase)}
    if named := [phrase for phrase in phrases if _first(scene, phrase) in unwanted]:  # "not the box, the bin"
        phrases, fragment = named, fragment.without("except")
    if fragment.has(*_DESTINATION) and new not in phrases and handles(clauses[-1:]):
        old = Frame.of(clauses[-1]).args[0]  # with a destination of its own, it can only be the load
    else:
        old = max(phrases, key=lambda phrase: _likeness(_first(scene, phrase), _first(scene, new)))
    *earlier, last = (Frame.of(replaced(clause, old, new)) for clause in clauses)
    if fragment.has(*_DESTINATION):
        last = _as_delivery(work, last.without(*_DESTINATION), fragment, _first(scene, new))
    return [
        *(clause.term for clause in earlier),
        Frame(last.roles + fragment.without("again").roles[1:]).term,
    ]


def _first(scene: Scene, phrase: Term) -> Entity | None:
    return next(iter(scene.members(phrase)), None)


def _likeness(old: Entity | None, new: Entity | None) -> int:
    """A phrase that named nothing is the likeliest to be meant otherwise."""
    if old is None or new is None:
        return 8 if old is None else 0
    same_use = (is_portable(old), is_door(old)) == (is_portable(new), is_door(new))
    return 4 * (old.kind == new.kind) + 2 * same_use + (old.sort == new.sort)


def _as_delivery(work: Work, clause: Frame, fragment: Frame, thing: Entity | None) -> Frame:
    """Only what is put has a destination, so a verb of going or getting gives way."""
    careful = not work.context.guess
    if clause.kind in ("take", "bring"):
        if fragment.has("place") and careful:
            work.score("unfit")  # in "get the mug and the book on the sofa", that says which book
        load = clause.args[0]
    elif clause.kind == "move" and thing is not None and is_portable(thing):
        load = fragment.args[0]
    elif clause.kind == "move" and careful:
        raise Unplaced(fragment.term)
    else:
        return clause
    return Frame(Frame.of(term("λa.put(a, $1)", load)).roles + clause.roles[1:])


def fragment_alone(work: Work, fragment: Frame) -> Term:
    """A bare phrase with nothing to lean on: "kitchen" goes there, "mug on the table" is too little."""
    phrase = fragment.args[0]
    is_a_load = any(map(is_portable, work.scene_for(phrase).members(phrase)))
    if is_a_load and not fragment.has(*_DESTINATION) and not work.context.guess:
        raise Refusal("not_understood", f"What should I do with {work.context.quote(phrase)}?", "unplaced")
    verb = "λa.put(a, $1)" if fragment.has(*_DESTINATION) else "λa.move(a) ∧ to(a, $1)"
    return Frame((*Frame.of(term(verb, phrase)).roles, *fragment.roles[1:])).term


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
