"""Random commands for a world, built from templates so that each word's part in them is known."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from random import Random

from ruamel.yaml import YAML

from wayword.planner.constraints import Do, Reach
from wayword.planner.facts import At, Facing, Fact, Holding, In, IsOpen, On, Region, Within
from wayword.planner.formulas import all_of, never
from wayword.policies.task import Ban, Entity, Leg, Task, constraint_of, tokenize
from wayword.world import HEADINGS, Layout, Room, Thing, World
from wayword.world.rules import FORWARD, LEFT, RIGHT

Phrase = list[tuple[str, tuple[int, ...]]]  # each token, and the legs that it asks for
_BAN = -1  # in place of a leg's number
_NUMBERS = ("one", "two", "three", "four")


class Unsuitable(Exception):
    """This world has nothing to fill the command with."""


@cache
def wordings() -> Mapping[str, Mapping[str, list[str]]]:
    path = Path(__file__).with_name("wordings.yaml")
    templates: dict[str, dict[str, list[str]]] = YAML(typ="safe").load(path)
    return templates


def is_held_out(thing: Thing) -> bool:
    """A sixth of the pairs of colour and kind are never named in training."""
    return bool(thing.color) and zlib.crc32(f"{thing.kind} {thing.color}".encode()) % 6 == 0


@dataclass
class Composer:
    """Builds one command. Each kind of clause is the method of its name, such as `_go` or `_put`."""

    world: World
    random: Random
    wording: str = "seen"
    held_out: bool = False  # whether to prefer the held-out pairs of colour and kind, or to leave them out
    legs: list[Leg] = field(default_factory=list)
    named: list[Entity] = field(default_factory=list)

    def task(self, clauses: Sequence[str], banned: Callable[[Task], Entity] | None = None) -> Task:
        """A command of such clauses, in order. `banned` picks a place to avoid, given the task without it."""
        phrase = self._joined(clauses)
        ban = None
        if banned:
            place = banned(self._task(phrase, None))
            # After several legs, "without…" could be about the last alone; so the ban gets its own sentence.
            scope = " always" * (len(self.legs) > 1)
            template = self._template(("out" if isinstance(place, Room) else "off") + scope)
            phrase = _fill(template, (_BAN,), X=phrase, Y=_tagged(self._describe(place), _BAN))
            ban = Ban(never(self.at(place)), (), place)
        if self.random.random() < 0.15:
            phrase = _fill(self._template("polite"), (), X=phrase)
        return self._task(phrase, ban)

    def at(self, entity: Entity) -> Fact:
        return In(self._region(entity)) if isinstance(entity, Room) else At(entity)

    def choose(self, choices: Sequence[Entity]) -> Entity:
        things = self.world.things
        fresh = [entity for entity in choices if entity not in self.named]
        rare = [entity for entity in fresh if isinstance(entity, str) and is_held_out(things[entity])]
        usable = (rare or fresh) if self.held_out else [entity for entity in fresh if entity not in rare]
        if not usable:
            raise Unsuitable
        self.named.append(self.random.choice(usable))
        return self.named[-1]

    def _task(self, phrase: Phrase, ban: Ban | None) -> Task:
        def words(leg: int) -> tuple[int, ...]:
            return tuple(index for index, (_, legs) in enumerate(phrase) if leg in legs)

        legs = tuple(replace(leg, words=words(index)) for index, leg in enumerate(self.legs))
        ban = ban and replace(ban, words=words(_BAN))
        text = "".join(token if token in ",.;" else f" {token}" for token, _ in phrase).strip()
        return Task(self.world, self.world.start, text, constraint_of(legs, ban), legs=legs, ban=ban)

    def _joined(self, clauses: Sequence[str]) -> Phrase:
        if list(clauses) == ["go", "go"] and self.random.random() < 0.25:
            first, second = (self._visit(self._somewhere()) for _ in clauses)
            return _fill(self._template("via"), (), X=first, Y=second)
        phrase, *rest = (getattr(self, f"_{clause}")() for clause in clauses)
        for following in rest:
            link = "swapped" if len(rest) == 1 and self.random.random() < 0.2 else "then"
            phrase = _fill(self._template(link), (), X=phrase, Y=following)
        return list(phrase)

    def _go(self) -> Phrase:
        place = self._somewhere()
        where = self._visit(place)
        return _fill(self._template("enter" if isinstance(place, Room) else "go"), where[0][1], X=where)

    def _pick(self) -> Phrase:
        thing = self._thing(lambda thing: thing.portable)
        return self._clause("pick", self._describe(thing), Leg(Reach(Holding(thing)), target=thing))

    def _open(self) -> Phrase:
        door = self._thing(lambda thing: thing.is_door)
        return self._clause("open", self._describe(door), Leg(Reach(IsOpen(door)), target=door))

    def _put(self) -> Phrase:
        thing = self._thing(lambda thing: thing.portable)
        holder = self._thing(lambda it: it.holds_things and it.id != self.world.places[thing].holder)
        name = "stow" if "container" in self.world.things[holder].traits else "put"
        return self._delivery(name, thing, Leg(Reach(On(thing, holder)), target=holder))

    def _carry(self) -> Phrase:
        thing = self._thing(lambda thing: thing.portable)
        room = self.choose(
            [r for r in self.world.grid.rooms if r not in self.world.rooms_of(Layout(), thing)]
        )
        assert isinstance(room, Room)
        return self._delivery("carry", thing, Leg(Reach(Within(thing, self._region(room))), target=room))

    def _bring(self) -> Phrase:
        thing, person = self._thing(lambda it: it.portable), self._thing(lambda it: it.kind == "person")
        return self._delivery("bring", thing, Leg(Reach(all_of([Holding(thing), At(person)])), target=person))

    def _move(self) -> Phrase:
        match self.random.choice(["left", "right", "face", "face", "forward", "forward"]):
            case "face":
                heading = self.random.randrange(4)
                return self._clause("face", HEADINGS[heading], Leg(Reach(Facing(heading))))
            case "forward":
                count = self.random.randint(1, len(_NUMBERS))
                number = self.random.choice([count, _NUMBERS[count - 1]])
                return self._clause(
                    "forward", f"{number} step{'s' * (count > 1)}", *[Leg(Do(FORWARD))] * count
                )
            case side:
                count = self.random.choice([1, 1, 1, 2])
                turns = [Leg(Do(LEFT if side == "left" else RIGHT))] * count
                return self._clause(side, "twice" * (count - 1), *turns)

    def _somewhere(self) -> Entity:
        if len(self.world.grid.rooms) > 1 and self.random.random() < 0.3:
            return self.choose(self.world.grid.rooms)
        return self._thing(lambda thing: not thing.is_door)

    def _visit(self, place: Entity) -> Phrase:
        return _tagged(self._describe(place), *self._add(Leg(Reach(self.at(place)), target=place)))

    def _clause(self, name: str, filler: str, *legs: Leg) -> Phrase:
        numbers = self._add(*legs)
        return _fill(self._template(name), numbers, X=_tagged(filler, *numbers))

    def _delivery(self, name: str, thing: str, leg: Leg) -> Phrase:
        assert leg.target
        taking, leaving = self._add(Leg(Reach(Holding(thing)), target=thing), leg)
        before, after = self._template(name).split("|")
        phrase = _fill(before, (taking,), X=_tagged(self._describe(thing), taking))
        phrase += _fill(after, (leaving,), Y=_tagged(self._describe(leg.target), leaving))
        return [(token, (leaving,) if token == "me" else legs) for token, legs in phrase]

    def _add(self, *legs: Leg) -> tuple[int, ...]:
        self.legs += legs
        return tuple(range(len(self.legs) - len(legs), len(self.legs)))

    def _thing(self, fits: Callable[[Thing], bool]) -> str:
        return str(self.choose([thing.id for thing in self.world.things.values() if fits(thing)]))

    def _describe(self, entity: Entity) -> str:
        """A noun phrase that fits this entity alone."""
        if isinstance(entity, Room):
            return f"the {entity.name}"
        world, thing = self.world, self.world.things[entity]
        rivals = [it.id for it in world.things.values() if it.kind == thing.kind and it is not thing]
        chance, rooms = self.random.random(), world.rooms_of(Layout(), entity)
        if not self.held_out and not rivals and chance < 0.5:
            return f"the {thing.kind}"
        if not self.held_out and thing.is_door and chance > 0.7:
            shared = [room for rival in rivals for room in world.rooms_of(Layout(), rival)]
            if own := [room for room in rooms if room not in shared]:
                return f"the {self.random.choice(own).name} door"
        elif not self.held_out and chance > 0.7 and not set(rivals) & set(self.named):
            holder = world.places[entity].holder
            kinds = [
                world.things[h].kind for name in (entity, *rivals) for h in world.holders(Layout(), name)
            ]
            if holder and kinds.count(world.things[holder].kind) == 1 and chance > 0.85:
                return f"the {thing.kind} on the {world.things[holder].kind}"
            if not thing.portable and all(world.rooms_of(Layout(), rival) != rooms for rival in rivals):
                return f"the {thing.kind} in the {rooms[0].name}"
        twins = any(world.things[rival].color == thing.color for rival in rivals)
        tags = thing.tags if twins or chance < 0.6 else ()
        return " ".join(filter(None, ["the", thing.color, *tags, thing.kind]))

    def _region(self, room: Room) -> Region:
        return Region(self.world.grid.room_mask(room), room.name)

    def _template(self, name: str) -> str:
        return self.random.choice(wordings()[self.wording][name])


def _tagged(text: str, *legs: int) -> Phrase:
    return [(token, legs) for token in tokenize(text)]


def _fill(template: str, legs: tuple[int, ...], **slots: Phrase) -> Phrase:
    return [word for token in tokenize(template) for word in slots.get(token.upper(), [(token, legs)])]
