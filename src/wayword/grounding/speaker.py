"""The shortest description that picks something out, so that it can be said back to the robot."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from wayword.grounding.atlas import Entity, constant_for
from wayword.grounding.scene import Scene
from wayword.planner.constraints import Reach
from wayword.world import Thing

_OTHER_PERSON = {"me": "you", "my": "your", "you": "me", "your": "my", "yourself": "myself"}


def listed(items: Iterable[str], joiner: str = "and", most: int = 8) -> str:
    words = list(dict.fromkeys(items))
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def retold(words: str) -> str:
    """The user's words as the robot would say them."""
    return " ".join(_OTHER_PERSON.get(word.lower(), word) for word in words.split())


class Alternatives(str):
    """The words for a step that any of several goals will meet, with each goal's own step."""

    options: Sequence[Reach]

    @classmethod
    def of(cls, options: Sequence[Reach]) -> Alternatives:
        text = cls(listed((option.text for option in options), "or", 3))
        text.options = options
        return text


def adjectives(thing: Thing) -> list[str]:
    return [*filter(None, [thing.color]), *thing.tags]


def describe(scene: Scene, entity: Entity) -> str:
    if entity.sort == "thing":
        return scene.kept(("described", entity, scene.state.layout), lambda: _thing(scene, entity))
    if entity.sort == "room":
        return f"the {entity.room.name}"
    if entity.sort in ("robot", "floor", "wall"):
        return "me" if entity.sort == "robot" else f"the {entity.sort}"
    return "cell {} {}".format(*entity.cells[0])


def whereabouts(scene: Scene, entity: Entity) -> Iterator[tuple[str, Entity]]:
    """What a thing is on or in, nearest first, and then its rooms."""
    layout = scene.state.layout
    for holder in scene.world.holders(layout, entity.thing.id):
        yield "in" if "container" in scene.world.things[holder].traits else "on", scene.atlas.things[holder]
    carried_in = scene.world.grid.room_at(scene.cells(entity)[0])
    for room in scene.world.rooms_of(layout, entity.thing.id) or ([carried_in] if carried_in else []):
        yield "in", scene.atlas.rooms[room]


def _alike(scene: Scene, entity: Entity, words: tuple[str, ...]) -> list[Entity]:
    """All of its kind that have these adjectives, itself among them."""
    wanted = {scene.atlas.adjectives[word] for word in words}
    return scene.kept(
        ("alike", entity.kind, words), lambda: [x for x in scene.peers(entity) if x.words.keys() >= wanted]
    )


def _alike_by_place(scene: Scene, entity: Entity, words: tuple[str, ...]) -> Counter[Entity]:
    things = (x for x in _alike(scene, entity, words) if x.sort == "thing")
    return scene.kept(
        ("alike by place", entity.kind, words, scene.state.layout),
        lambda: Counter(place for x in things for _, place in whereabouts(scene, x)),
    )


def _thing(scene: Scene, entity: Entity) -> str:
    thing = entity.thing
    options = [words for size in range(4) for words in combinations(adjectives(thing)[:6], size)]
    for words in options:
        if len(_alike(scene, entity, words)) == 1:
            return " ".join(["the", *words, thing.kind])
    for words in options:
        # Of a door's two rooms, the one that its id is taken from.
        places = sorted(
            whereabouts(scene, entity), key=lambda x: thing.is_door and x[1].label[:4] != thing.id[:4]
        )
        for preposition, place in places:
            if _alike_by_place(scene, entity, words)[place] == 1:
                if thing.is_door and place.sort == "room":
                    return " ".join(["the", *words, place.room.name, thing.kind])
                return " ".join(["the", *words, thing.kind, preposition, describe(scene, place)])
    name = " ".join(thing.id.lower().replace("_", " ").split())
    if name.replace(" ", "").isalpha() and list(scene.atlas.index.get(constant_for(name), ())) == [entity]:
        return f"the {name}"
    return " ".join(["the", *options[-1], thing.kind, "at", "{} {}".format(*scene.cells(entity)[0])])
