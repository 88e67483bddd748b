"""What a noun phrase refers to, by the order of preference that the manual gives for "the"."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import combinations, product

import numpy as np

from wayword.grounding.atlas import YOU, Entity, Extension, constant_for
from wayword.grounding.draft import Question, Referent, Selection, Work, check_size
from wayword.grounding.frames import Refusal, Unplaced, replaced, subterms
from wayword.grounding.relations import overlap
from wayword.grounding.scene import TRUE_ENOUGH, Scene, constant
from wayword.grounding.selectors import distance
from wayword.grounding.sight import seen, steps_to
from wayword.grounding.speaker import adjectives, describe
from wayword.logic import App, Bind, Const, Term, Var, conjuncts, constants, span_of
from wayword.logic.terms import SOME, THE

Fit = Callable[[Entity], bool]

_CLEARLY = 0.75  # the listener's probability above which the robot need not ask
_GROUPS = 60  # ways to choose "two mugs" that are weighed


def anything(entity: Entity) -> bool:
    return True


def is_portable(entity: Entity) -> bool:
    return entity.sort == "thing" and entity.thing.portable


def is_door(entity: Entity) -> bool:
    return entity.sort == "thing" and entity.thing.is_door


def is_place(entity: Entity) -> bool:
    return not is_portable(entity) or entity.thing.holds_things


def is_plural(phrase: Term) -> bool:
    return isinstance(phrase, Bind) and App(Const("plural"), (Var(0),)) in conjuncts(phrase.body)


def is_group(phrase: Term) -> bool:
    """Whether it speaks of all of several, rather than of some one."""
    if isinstance(phrase, App):
        return phrase.head in ("every", "just", "and")
    return isinstance(phrase, Bind) and phrase.sign == THE and is_plural(phrase)


def everyone(selection: Selection) -> list[Entity]:
    return list(dict.fromkeys(entity for group in selection for entity in group))


def as_term(selection: Selection) -> Term:
    def joined(word: str, parts: list[Term]) -> Term:
        half = len(parts) // 2
        return (
            App(Const(word), (joined(word, parts[:half]), joined(word, parts[half:]))) if half else parts[0]
        )

    return joined("or", [joined("and", list(group)) for group in selection])


def refer(work: Work, phrase: Term, fit: Fit = anything, prefer: Fit = anything) -> Selection:
    """`fit` is what the verb needs, and `prefer` what would make it worth saying."""
    span = span_of(phrase)
    earlier = (
        r.selection for r in reversed(work.draft.referents) if r.phrase == phrase and span and r.span == span
    )
    selection = (
        work.context.chosen.get((phrase, span)) or next(earlier, None) or _sought(work, phrase, fit, prefer)
    )
    if not any(r.phrase is phrase for r in work.draft.referents[-1:]):
        work.draft = work.draft._replace(referents=(*work.draft.referents, Referent(phrase, selection)))
    return selection


def subjects(work: Work, phrase: Term, forbidden: bool) -> Selection:
    """To keep off "the rug" where there are two, it keeps off both rather than ask."""
    question = work.draft.question
    selection = refer(work, phrase)
    if forbidden and not question and (asked := work.draft.question):
        work.draft = work.draft._replace(question=None)
        work.note(f"I took {work.context.quote(asked.phrase)!r} to mean all of them")
        selection = (*selection, *((x,) for x in asked.candidates))
    work.mention(phrase)
    return selection


def _sought(work: Work, phrase: Term, fit: Fit, prefer: Fit) -> Selection:
    try:
        return _select(work, phrase, fit, prefer)
    except Refusal as refusal:
        unseen = refusal.feature == "missing" and work.atlas.stand_in(phrase, work.context.quote(phrase), fit)
        if not unseen:
            raise
    work.score("assumed")
    return ((unseen,),)


def _select(work: Work, phrase: Term, fit: Fit, prefer: Fit) -> Selection:
    if isinstance(phrase, App) and phrase.head in ("and", "or"):
        first, second = (refer(work, part, fit, prefer) for part in phrase.args)
        if phrase.head == "or":
            return first + second
        check_size(len(first[0]) + len(second[0]))
        groups = [a + b for a, b in product(first[:_GROUPS], second[:_GROUPS])]
        return tuple([group for group in groups if len(set(group)) == len(group)][:_GROUPS] or groups[:1])
    kept = phrase
    while isinstance(kept, App) and kept.head == "but":
        excepted = _candidates(work, kept.args[1], anything)
        if work.scene_for(kept).members(kept.args[0]).keys().isdisjoint(excepted):
            raise Unplaced(kept)
        kept = kept.args[0]
    candidates = _candidates(work, phrase, fit)
    head = kept.head if isinstance(kept, App) else kept.sign if isinstance(kept, Bind) else THE
    if head == "none" or (isinstance(kept, App) and head == "just" and kept.args[0] == "0"):
        raise Refusal("not_understood", f"I cannot act on {work.context.quote(phrase)!r}.", "unplaced")
    if isinstance(kept, App) and head == "several":
        return _several(work, phrase, candidates, constant(kept.args[0]), prefer)
    if (
        isinstance(kept, App)
        and head == "just"
        and kept is phrase
        and len(candidates) != constant(kept.args[0])
    ):
        candidates = _counted(work, phrase, candidates, constant(kept.args[0]))
    shapes = candidates[0].sort in ("spot", "edge", "wall")
    if head in ("every", "just", "and") or (head in (THE, SOME) and is_plural(kept) and not shapes):
        check_size(len(candidates))
        return (tuple(candidates),)
    if head == THE and len(candidates) > 1:
        candidates = _with_landmarks_settled(work, phrase, candidates)
    if head == THE and len(candidates) > 1:
        candidates = _definite(work, phrase, candidates, prefer)
    elif head == SOME and "equals" in constants(phrase):
        candidates = [x for x in candidates if prefer(x)] or candidates
    return tuple((entity,) for entity in candidates)


def _candidates(work: Work, phrase: Term, fit: Fit) -> list[Entity]:
    members = work.scene_for(phrase).members(phrase)
    members = {x: degree for x, degree in members.items() if fit(x)} or members
    top = max(members.values(), default=0.0)
    if top < 0.25:
        words = work.context.quote(phrase).split()
        name = (
            " ".join(words[words[0].lower() in ("the", "a", "an", "any", "every", "some") :]) if words else ""
        )
        missing = (
            'There is nobody in this world to be "me".'
            if phrase == "me"
            else f"There is no {name or 'such thing'} here."
        )
        raise Refusal("impossible", missing, "missing")
    if top < TRUE_ENOUGH:
        work.score("loose_fit")
    group = is_plural(phrase) or (isinstance(phrase, App) and phrase.head != "but")
    return [x for x, degree in members.items() if degree >= (min(top, 0.7) if group else top - 0.08)]


def _with_landmarks_settled(work: Work, phrase: Term, candidates: list[Entity]) -> list[Entity]:
    """ "Right of the striped one" is narrower once it is known which one that is."""
    scene = work.scene
    for landmark in list(subterms(phrase))[1:]:
        if (
            isinstance(landmark, Bind)
            and landmark.sign == THE
            and scene.is_closed(landmark)
            and not is_plural(landmark)
        ):
            trial = Work(work.context, work.draft._replace(question=None))
            if len(scene.members(landmark)) > 1 and len(chosen := refer(trial, landmark)) == 1:
                narrower = replaced(phrase, landmark, as_term(chosen))
                if scene.members(narrower) and (
                    kept := [x for x in _candidates(work, narrower, anything) if x in candidates]
                ):
                    work.draft = trial.draft._replace(question=work.draft.question)
                    return kept
    return candidates


def _counted(work: Work, phrase: Term, candidates: list[Entity], count: int) -> list[Entity]:
    """ "The two chairs" are the two in this room, if there are more elsewhere."""
    scene = work.scene
    room = scene.world.grid.room_at(scene.state.cell)
    near = [x for x in candidates if room and overlap(scene, x, work.atlas.rooms[room])]
    if len(near) != count and not work.context.guess:
        message = f'You said "{work.context.quote(phrase)}", but there are {len(candidates)}.'
        raise Refusal("impossible" if count > len(candidates) else "ambiguous", message)
    return near if len(near) == count else candidates


def _several(work: Work, phrase: Term, candidates: list[Entity], count: int, prefer: Fit) -> Selection:
    if not 0 < count <= len(candidates):
        message = f"I cannot find {work.context.quote(phrase)}: there are {len(candidates)}."
        raise Refusal("impossible", message, "missing")
    check_size(count)
    scene = work.scene
    pool = sorted(candidates, key=lambda x: (not prefer(x), distance(scene, x, YOU)))
    while math.comb(len(pool), count) > _GROUPS and len(pool) > count:
        pool.pop()
    if len(pool) < len(candidates):
        work.note(f"I chose {work.context.quote(phrase)} from those nearest, so a shorter plan may exist")
    return tuple(combinations(pool, count))


def _definite(work: Work, phrase: Term, candidates: list[Entity], prefer: Fit) -> list[Entity]:
    scene = work.scene
    room = scene.world.grid.room_at(scene.state.cell)
    talked = _talked_about(work, candidates)
    if room:
        near = [x for x in candidates if overlap(scene, x, work.atlas.rooms[room])]
    else:
        near = _in_sight(scene, candidates)
    if candidates[0].sort in ("spot", "edge", "wall"):  # "the corner" is any that is at hand
        return near or candidates
    exact = [x for x in candidates if x.sort == "room" and constant_for(x.room.name) in constants(phrase)]
    for narrowed in exact, talked, near, [x for x in near or candidates if prefer(x)]:
        if len(narrowed) == 1:
            work.score("assumed")
            if narrowed is not exact:
                work.note(f"I took {work.context.quote(phrase)!r} to mean {describe(scene, narrowed[0])}")
            return narrowed
    pool = near or candidates
    beliefs = _listen(work, phrase, pool)
    if beliefs and max(beliefs.values()) >= _CLEARLY:
        chosen = max(beliefs, key=lambda x: beliefs[x])
        work.score("assumed")
        work.note(f"I took {work.context.quote(phrase)!r} to mean {describe(scene, chosen)}")
        referent = Referent(phrase, ((chosen,),), beliefs)
        work.draft = work.draft._replace(referents=(*work.draft.referents, referent))
        return [chosen]
    work.score("ambiguous")
    if work.context.guess:
        work.note(f"I took {work.context.quote(phrase)!r} to mean whichever was handiest")
    elif not work.draft.question:
        work.draft = work.draft._replace(question=Question(phrase, tuple(candidates)))
    return [x for x in pool if prefer(x)] or pool


def _talked_about(work: Work, candidates: list[Entity]) -> list[Entity]:
    scene = Scene(work.atlas, work.draft.state)
    held = [x for x in candidates if x.sort == "thing" and x.thing.id == scene.state.layout.held]
    for mention in (*work.draft.mentions, *work.context.mentions):
        known = next((r.selection for r in reversed(work.draft.referents) if r.phrase is mention), None)
        named = everyone(known) if known else scene.members(mention)
        if found := [x for x in candidates if x in named]:
            return found if len(found) == 1 else held
    return held


def _in_sight(scene: Scene, candidates: list[Entity]) -> list[Entity]:
    ahead = {x: steps for x in candidates if (steps := steps_to(scene, *scene.state[:2], x))}
    if ahead:
        return [x for x, steps in ahead.items() if steps == min(ahead.values())]
    return [x for x in candidates if seen(scene, x) >= TRUE_ENOUGH]


def _listen(work: Work, phrase: Term, candidates: list[Entity]) -> Extension:
    """Had they meant the other one, they would have said so. A bare noun implies nothing, so it asks."""
    things = [x for x in candidates if x.sort == "thing"]
    words = list(dict.fromkeys(work.atlas.adjectives[word] for x in things for word in adjectives(x.thing)))
    if len(things) < len(candidates) or not any(word in words for word in constants(phrase)):
        return {}
    tags = list(dict.fromkeys(work.atlas.adjectives[tag] for x in things for tag in x.thing.tags))
    if any(word in tags for word in constants(phrase)):
        words = tags  # "striped" is weighed against "cracked", not against colours
    context = list(dict.fromkeys([*things, *work.scene.peers(things[0])]))
    truth = [[x in things for x in context], *([word in x.words for x in context] for word in words)]
    belief = work.context.pragmatics.listener(np.unique(np.array(truth[1:]), axis=0).tolist() + truth[:1])[-1]
    return {x: float(p) for x, p in zip(context, belief, strict=True) if x in things}
