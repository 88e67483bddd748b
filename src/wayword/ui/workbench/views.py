"""The panel's HTML. All of it is made by `tag`, so what users wrote stays text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from matplotlib.colors import to_hex

from wayword.ui import palette
from wayword.ui.markup import CODE, DIM, Html, tag, verdict
from wayword.ui.plain import folded
from wayword.ui.workbench.marks import HEAT, POLICY, REFERENT
from wayword.world import HEADINGS, Cell, World

if TYPE_CHECKING:
    from wayword.policies.agent import Attempt

_MOST_PHASES = 40


class Line(NamedTuple):
    status: str  # a reply's, or "you" for what was typed, or "note" for what happened besides
    text: str


def block(label: str, *children: str, style: str = "") -> str:
    """A whole element of the panel, as the plain string that viser can send."""
    look = "margin:0 10px 10px;font-size:13px;line-height:1.45;overflow-wrap:anywhere"
    return str(tag("div", *children, style=f"{look};{style}", role="region", aria_label=label))


def note(text: str) -> Html:
    return tag("div", text, style=DIM)


def hint(text: str) -> str:
    return block("", note(text))


def dialogue(lines: Sequence[Line], waiting: Sequence[str]) -> str:
    """A reversed column scrolls from its bottom, which keeps the newest line in view."""
    said = [*map(_line, lines), *(_bubble(f"{text} (waiting)", "opacity:.5") for text in waiting)]
    column = "display:flex;flex-direction:column-reverse;height:27vh;overflow-y:auto"
    frame = "padding:8px;margin-top:4px;border-radius:6px;background:#f3f5f8"
    opening = note("Type a command below, or try an example.")
    everything = tag("div", *(said or [opening]), style="display:flex;flex-direction:column;gap:6px")
    return block("Dialogue", everything, style=f"{column};{frame}")


def _line(line: Line) -> Html:
    return (
        _bubble(line.text)
        if line.status == "you"
        else note(line.text)
        if line.status == "note"
        else verdict(*line)
    )


def _bubble(text: str, style: str = "") -> Html:
    look = f"align-self:flex-end;max-width:88%;padding:3px 9px;border-radius:10px;background:{palette.ROUTE}"
    return tag("div", text, style=f"{look};color:white;{style}")


def whereabouts(world: World, activity: str, cell: Cell, heading: int) -> str:
    room = world.grid.room_at(cell)
    place = f"{f'in the {room.name}, ' if room else ''}at {cell}, facing {HEADINGS[heading]}"
    return block("Robot", tag("b", activity), " ", note(place), style="display:flex;gap:6px")


def legend() -> str:
    keys = {"route": palette.ROUTE, "forbidden": palette.FORBIDDEN, "referred to": REFERENT, "policy": POLICY}
    spans = (tag("span", tag("span", "■ ", style=f"color:{color}"), name) for name, color in keys.items())
    return block("Legend", *spans, style="display:flex;gap:12px;font-size:12px")


def heat_scale(caption: str) -> Html:
    stops = ",".join(to_hex(HEAT(degree)) for degree in np.linspace(0, 1, 7))
    bar = tag("div", style=f"flex:1;height:10px;border-radius:3px;background:linear-gradient(90deg,{stops})")
    scale = tag("div", "does not fit", bar, "fits", style="display:flex;gap:8px;align-items:center")
    return tag("div", tag("div", caption, style=CODE), scale)


def attention(attempt: Attempt) -> Html:
    """The command, shaded afresh whenever the attention shifts, over the actions that followed."""
    steps = zip([*attempt.actions, "stop"], np.round(attempt.attention, 2).tolist(), strict=False)
    phases = [
        tag(
            "div",
            _shaded(attempt.words, weights),
            tag("div", folded([action for action, _ in run]), style=f"{CODE};{DIM}"),
            style="margin-top:8px",
        )
        for weights, run in groupby(steps, lambda step: step[1])
    ]
    more = len(phases) - _MOST_PHASES
    return tag("div", *phases[:_MOST_PHASES], note(f"… and {more} more" if more > 0 else ""))


def _shaded(words: Sequence[str], weights: Sequence[float]) -> Html:
    most = max(weights, default=0) or 1
    spans = (
        tag("span", word, style=f"padding:0 3px;background:{POLICY}{round(96 * weight / most):02x}")
        for word, weight in zip(words, weights, strict=False)
    )
    return tag("div", *spans, style="display:flex;flex-wrap:wrap;gap:1px")
