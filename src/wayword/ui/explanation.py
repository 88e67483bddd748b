"""What `plan --explain` adds: the rooms, the subgoals, the rules and the listener's table."""

from __future__ import annotations

import json
from typing import NoReturn

import typer

from wayword.planner.constraints import During, walk
from wayword.planner.explain import room_graph, rooms_visited, subgoal_graph, unavoidable
from wayword.robot.reply import Reply
from wayword.ui.console import console, field, finish


def explanation(reply: Reply) -> dict[str, list[str]]:
    assert reply.world
    rooms, route = room_graph(reply.world, reply.trace[0]), rooms_visited(reply.world, reply.trace)
    lines = {
        "rooms": [
            f"{a} – {b}" + "".join(f", by {door}" for door in rooms[a][b]["doors"]) for a, b in rooms.edges
        ],
        "route": [" → ".join(route)] if route else [],
        "cuts": [
            f"every way from the {route[0]} to the {route[-1]} is through the {room}"
            for room in unavoidable(rooms, route)
        ],
        "listener": [
            f'"{r.phrase}": {name} {chance:.2f}'
            for r in reply.references
            for name, chance in r.listener.items()
        ],
        "readings": reply.readings,
    }
    if reply.constraint:
        graph = subgoal_graph(reply.constraint)
        done = {step.text: at for at, step in reply.plan.steps} if reply.plan else {}
        lines["subgoals"] = [
            f"{node}. {about['text']}"
            + (f", after {' and '.join(map(str, graph.pred[node]))}" if graph.pred[node] else "")
            + ", one of a choice" * about["optional"]
            + (f": done at action {done[about['text']]}" if about["text"] in done else "")
            for node, about in graph.nodes(data=True)
        ]
        lines["rules"] = list(
            dict.fromkeys(part.text for part in walk(reply.constraint) if isinstance(part, During))
        )
    return {label: texts for label, texts in lines.items() if texts}


def finish_explained(reply: Reply, as_json: bool) -> NoReturn:
    if as_json:
        print(json.dumps(reply.as_json() | {"explanation": explanation(reply)}))
        raise typer.Exit(0 if reply.ok else 1)
    for label, texts in explanation(reply).items():
        for index, text in enumerate(texts):
            console().print(field("" if index else label, text))
    finish(reply, as_json)
