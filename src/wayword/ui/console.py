"""Replies in the terminal. Users' text is never read as markup."""

from __future__ import annotations

import json
from typing import NoReturn

import typer
from rich.console import Console
from rich.text import Text

from wayword.robot.reply import Reply
from wayword.ui.plain import folded, printable
from wayword.ui.text_map import draw_map

_COLOURS = {"done": "green", "answered": "green", "ambiguous": "yellow"}


def console() -> Console:
    return Console(highlight=False, markup=False, emoji=False, soft_wrap=True)


def field(label: str, value: str) -> Text:
    return Text.assemble((f"{label:<10}", "dim"), printable(value))


def print_reply(reply: Reply, details: bool = True) -> None:
    out = console()
    if details and reply.meaning:
        out.print(field("meaning", reply.meaning))
        for reference in reply.references:
            out.print(
                field(
                    "refers", f'"{reference.phrase}" → {", ".join(reference.names) or reference.description}'
                )
            )
        if reply.ltl:
            out.print(field("ltl", reply.ltl))
    if (moves := reply.actions if reply.status == "done" else reply.driven) and reply.world:
        out.print(field("plan", folded(moves)))
        out.print(draw_map(reply.world, reply.trace[-1], reply.trace, reply.forbidden()))
    if details and (ran := reply.physics):
        out.print(
            field(
                "physics",
                f"{ran.sim_seconds:.1f} s simulated, {ran.collisions} collisions,"
                f" at worst {100 * ran.position_error_m:.1f} cm off",
            )
        )
    out.print(
        Text.assemble(
            (f"{reply.status:<9} ", f"bold {_COLOURS.get(reply.status, 'red')}"), printable(reply.message)
        )
    )


def finish(reply: Reply, as_json: bool) -> NoReturn:
    if as_json:
        print(json.dumps(reply.as_json()))
    else:
        print_reply(reply)
    raise typer.Exit(0 if reply.ok else 1)
