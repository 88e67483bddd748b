"""The sentences of the robot's replies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from wayword.grounding.atlas import Entity
from wayword.grounding.draft import Rule
from wayword.grounding.following import wording as route_wording
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import Alternatives, describe, listed
from wayword.parser import NoParse
from wayword.parser.spelling import is_common
from wayword.planner import Failure, Plan
from wayword.planner.constraints import Constraint, Do, During, Step
from wayword.planner.facts import At, Holding, In, IsOpen
from wayword.planner.formulas import Not, facts_in, holds, invariant
from wayword.robot.dialogue import Deed
from wayword.world import Action, State, World, replay
from wayword.world.rules import CLOSE, DROP, OPEN, PICK, WAIT

HELP = (
    "I can go places, turn, pick things up, put them down, and open and close doors,"
    ' in any order and under rules such as "avoid the rug".'
    " You can also ask where things are, correct me, or teach me a word."
)
_PAST = {"go": "went", "pick": "picked", "put": "put", "bring": "brought", "stand": "stood", "leave": "left"}
_PAST |= {verb: f"{verb.removesuffix('e')}ed" for verb in ("turn", "open", "close", "wait", "move", "pass")}


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}." if text else ""


def no_parse(text: str, failure: NoParse) -> str:
    if failure.token is None:
        return "That sentence stops short; I cannot tell what is wanted."
    word = text[failure.token.start : failure.token.end][:40]
    if not failure.unknown:
        return f'I cannot place the word "{word}" in that sentence. Try saying it more simply.'
    misspelt = failure.suggestions and not is_common(failure.token.word)
    hint = f" (did you mean {_quoted(failure.suggestions, 'or')}?)" if misspelt else ""
    return f'I do not know the word "{word}"{hint}. To teach me, say: "{word}" means …'


def _past(text: str) -> str:
    def past(phrase: str) -> str:
        if phrase == "go to you":
            return "came to you"
        verb, space, rest = phrase.partition(" ")
        return _PAST.get(verb, verb) + space + rest

    return ", ".join(map(past, text.split(", ")))


def deeds(plan: Plan, past: bool) -> str:
    told = []
    for dictated, run in groupby(
        (step for _, step in plan.steps if step.text), lambda step: isinstance(step, Do)
    ):
        steps = list(run)
        moves = [step.action for step in steps if isinstance(step, Do)]
        told += (
            [route_wording(moves)]
            if dictated and WAIT not in moves
            else [text for text, _ in groupby(step.text for step in steps)]
        )
    told = [_past(text) if past else text for text in told]
    return (
        ", then ".join(told)
        if len(told) <= 4
        else f"{', '.join(told[:3])}, and so on through {len(told) - 3} more steps"
    )


def count(actions: Sequence[Action]) -> str:
    return f"{len(actions)} action{'s' * (len(actions) != 1)}"


def done(plan: Plan, notes: Sequence[str], past: bool) -> str:
    notes = [
        *dict.fromkeys(notes),
        *([] if plan.shortest else ["it is a good plan, but may not be the shortest"]),
    ]
    if not plan.actions:
        first = "That is already so" if plan.steps else "There is nothing to do"
    else:
        what = deeds(plan, past) or ("moved" if past else "move")
        first = f"I {'' if past else 'would '}{what} ({count(plan.actions)})"
    return f"{first}. {sentence('; '.join(notes))}".strip()


def which(scene: Scene, phrase: str, candidates: Sequence[Entity]) -> str:
    named = [describe(scene, x) for x in candidates[:6]] + [f"one of {len(candidates) - 6} more"] * (
        len(candidates) > 6
    )
    return f'Which do you mean by "{phrase}": {listed(named, "or")}?'


def impossible(scene: Scene, failure: Failure) -> str:
    step = failure.step.text if failure.step and failure.step.text else "do that"
    if failure.rules:
        said = _quoted(rule.text for rule in failure.rules)
        return f"I cannot {step} and keep to {said}{_why_needed(scene, failure.rules[0])}."
    if failure.obstacles:
        things = [scene.atlas.things[name] for name in failure.obstacles]
        locked = all(x.thing.is_door for x in things)
        subject = f"{listed(describe(scene, x) for x in things)} {'is' if len(things) == 1 else 'are'}"
        return f"I cannot {step}: {subject} {'locked, and I cannot get the key' if locked else 'in the way'}."
    cause = "something is in the way" if isinstance(failure.step, Do) else "there is no way to do it"
    return f"I cannot {step}: {cause}."


def _why_needed(scene: Scene, scope: During) -> str:
    kept = invariant(scope.rule)
    match kept.part if isinstance(kept, Not) else None:
        case In(region) if region.name:
            return f": the only way is through the {region.name}"
        case At(thing):
            return f": the only way is by {describe(scene, scene.atlas.things[thing])}"
        case Holding(thing) if thing:
            return f": it cannot be done without {describe(scene, scene.atlas.things[thing])}"
        case IsOpen(door):
            return f": the only way is through {describe(scene, scene.atlas.things[door])}"
    rooms = [fact.region.name for fact in facts_in(scope.rule) if isinstance(fact, In) and fact.region.name]
    return f", which concerns the {listed(rooms)}" if rooms else ""


def orders(rules: Sequence[Rule]) -> str:
    said = _quoted(rule.text for rule in rules)
    return f"My standing orders are: {said}." if rules else "I have no standing orders."


def ordered(rules: Sequence[Rule]) -> str:
    return f"I will keep to {_quoted(rule.text for rule in rules)} until you lift it"


def lifted(rules: Sequence[Rule], kept: Sequence[Rule]) -> str:
    texts = [rule.text for rule in rules]
    part = "that part of " if any(rule.text in texts for rule in kept) else ""
    return f"I no longer keep to {part}{_quoted(texts)}" if rules else "no order forbade that"


def _quoted(texts: Iterable[str], joiner: str = "and") -> str:
    return listed((f'"{text}"' for text in texts), joiner)


def with_choices_made(world: World, plan: Plan, trace: Sequence[State]) -> Plan:
    """A step that offered alternatives is told as the one that was taken."""

    def told(time: int, step: Step) -> Step:
        options = step.text.options if isinstance(step.text, Alternatives) else ()
        return next((option for option in options if holds(option.goal, world, trace[time])), step)

    return replace(plan, steps=tuple((time, told(time, step)) for time, step in plan.steps))


def reasons(scene: Scene, deed: Deed | None, about: Sequence[Entity]) -> str:
    """Why the robot did what it did: for the step that came next, and to keep which rules."""
    if not deed:
        return "I have not done anything yet."
    plan, trace, rules = deed.plan, deed.trace, deed.rules
    names = {x.thing.id for x in about if x.sort == "thing"}
    rooms = {x.room for x in about if x.sort == "room"}
    world = scene.world
    for index, (action, before) in enumerate(zip(plan.actions, trace, strict=False)):
        verb, _, picked = action.partition(" ")
        subject = {
            PICK: picked,
            DROP: before.layout.held,
            OPEN: world.obstacle(before.layout, before.ahead) if verb == OPEN else None,
        }.get(verb)
        entered = world.grid.room_at(trace[index + 1].cell) in rooms
        if subject in names or entered:
            purpose = next(
                (step.text for done_at, step in plan.steps if done_at > index and step.text), "finish"
            )
            unlocks = [
                door
                for door in world.doors
                if subject in world.things[door].keys
                and world.door(trace[0].layout, door) == "locked"
                and world.door(trace[-1].layout, door) != "locked"
            ]
            means = (
                f"unlock {describe(scene, scene.atlas.things[unlocks[0]])} and "
                if unlocks and verb == PICK
                else ""
            )
            return f"That was on the shortest way to {means}{purpose}{_keeping(rules)}."
    opening = "I did not do that. " if about else ""
    asked = deeds(plan, False) or "move"
    return f"{opening}You asked me to {asked}, and that was the shortest way{_keeping(rules)}."


def _keeping(rules: Sequence[str]) -> str:
    return f", keeping to {_quoted(rules)}" if rules else ""


def which_route(one: Sequence[Constraint], other: Sequence[Constraint]) -> str:
    ways = [
        route_wording(step.action for step in steps if isinstance(step, Do)) or "stay as I am"
        for steps in (one, other)
    ]
    return f"That could mean two routes: {ways[0]}; or {ways[1]}. Please say it more exactly."


def way(scene: Scene, plan: Plan) -> str:
    """How a plan goes: the rooms that it enters and the things that it handles."""
    world, told = scene.world, list[str]()
    trace = replay(world, scene.state, plan.actions)
    for action, before, after in zip(plan.actions, trace, trace[1:], strict=False):
        verb, _, name = action.partition(" ")
        room = world.grid.room_at(after.cell)
        if room and room != world.grid.room_at(before.cell):
            told.append(f"enter the {room.name}")
        elif verb in (PICK, DROP, OPEN, CLOSE):
            name = (
                name
                or (before.layout.held if verb == DROP else world.obstacle(before.layout, before.ahead))
                or ""
            )
            said = {PICK: "pick up", DROP: "put down"}.get(verb, verb.lower())
            told.append(f"{said} {describe(scene, scene.atlas.things[name])}")
    steps = ", ".join(told[:12]) + ", and so on" * (len(told) > 12) or route_wording(plan.actions[:40])
    return f"I would {steps} ({count(plan.actions)})." if plan.actions else "That is already so."
