"""Model-written commands and dialogues, in worlds that are not bundled, judged by what came of them.

`say` is a turn or a dialogue; `status`, `answer` and `mentions` are about the last reply, and `first`
is the first one's status. Facts hold at the `end`, in `order`, at some time (`visit`) or `never`.
"""

from pathlib import Path

import pytest
import yaml

from wayword import Robot
from wayword.world import HEADINGS, load_world, replay

HERE = Path(__file__).parent
# Cases that Wayword gets wrong, or reads another way, by their first turn.
MISSES = set(yaml.safe_load((HERE / "misses.yaml").read_text("utf-8")))


def cells(world, state, name):
    rooms = {room.name.replace(" ", "_"): room for room in world.grid.rooms}
    if name in world.things and (name not in rooms or world.things[name].portable):
        return set(world.cells(state.layout, name))
    ys, xs = world.grid.room_mask(rooms[name]).nonzero()
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


def holds(world, state, fact):
    if "|" in fact:
        return any(holds(world, state, part) for part in fact.split("|"))
    if "&" in fact:
        return all(holds(world, state, part) for part in fact.split("&"))
    match fact.split():
        case ["not", *rest]:
            return not holds(world, state, " ".join(rest))
        case ["at", name]:
            faces = name in world.things and not world.things[name].walkable
            return (state.ahead if faces else state.cell) in cells(world, state, name)
        case ["holding", name]:
            return (state.layout.held or "nothing") == name
        case ["on", name, holder] if not world.things[holder].walkable:
            return world.place(state.layout, name).holder == holder
        case ["on" | "in", name, area]:
            return bool(cells(world, state, name) & cells(world, state, area))
        case ["next_to", name, other]:
            here = {state.cell} if name == "robot" else cells(world, state, name)
            return any(abs(x - u) + abs(y - v) <= 1 for x, y in here for u, v in cells(world, state, other))
        case ["open", door]:
            return world.door(state.layout, door) == "open"
        case ["facing", heading]:
            return HEADINGS[state.heading] == heading
        case ["cell", x, y]:
            return state.cell == (int(x), int(y))
        case ["within", x0, y0, x1, y1]:
            return int(x0) <= state.cell[0] <= int(x1) and int(y0) <= state.cell[1] <= int(y1)
    raise ValueError(fact)


def listed(value):
    return [value] if isinstance(value, str) else value


def passes(world, case):
    robot = Robot(world, start=case.get("start"), physics=False)
    start, replies = robot.state, [robot.say(turn) for turn in listed(case["say"])]
    last, trace = replies[-1], replay(world, start, [action for reply in replies for action in reply.actions])
    answer = sorted(last.answer) if isinstance(last.answer, list) else last.answer
    time = 0
    for fact in case.get("order", []):
        time = next((t for t in range(time, len(trace)) if holds(world, trace[t], fact)), len(trace))
    return (
        last.status in listed(case.get("status", "answered" if "answer" in case else "done"))
        and replies[0].status == case.get("first", replies[0].status)
        and answer == case.get("answer", answer)
        and case.get("mentions", "") in last.message.lower()
        and time < len(trace)
        and all(holds(world, trace[-1], fact) for fact in case.get("end", []))
        and all(any(holds(world, state, fact) for state in trace) for fact in case.get("visit", []))
        and not any(holds(world, state, fact) for state in trace for fact in case.get("never", []))
    )


@pytest.mark.parametrize("path", sorted(HERE.glob("*_commands.yaml")), ids=lambda path: path.stem)
def test_commands(path):
    spec = yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
    world = load_world(HERE / spec["world"])
    cases = [
        case for group in spec["groups"].values() for case in group if listed(case["say"])[0] not in MISSES
    ]
    assert [case["say"] for case in cases if not passes(world, case)] == []
