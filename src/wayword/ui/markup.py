"""Replies as HTML, for notebooks and the workbench. A plain string is always text, and is escaped."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from wayword.robot.reply import Reply
from wayword.ui.palette import FORBIDDEN
from wayword.ui.plain import folded, printable

DIM = "opacity:.65"
CODE = "font-family:ui-monospace,monospace;font-size:.92em"

_STATUS_COLORS = {"done": "#1a7f4b", "answered": "#1a7f4b", "ambiguous": "#b45f06"}


class Html(str):
    """Markup that `tag` made. Only this goes into a page unescaped."""


def tag(name: str, *children: str, style: str = "", **attributes: str) -> Html:
    """`aria_label` is written `aria-label`, and `class_` is `class`."""
    given = {"style": style, **attributes}
    opening = "".join(
        f' {key.strip("_").replace("_", "-")}="{escape(value)}"' for key, value in given.items() if value
    )
    inside = "".join(child if isinstance(child, Html) else escape(printable(child)) for child in children)
    return Html(f"<img{opening}>" if name == "img" else f"<{name}{opening}>{inside}</{name}>")


def verdict(status: str, message: str) -> Html:
    color = _STATUS_COLORS.get(status, FORBIDDEN)
    badge = f"background:{color};color:white;border-radius:4px;padding:1px 6px;font-size:.85em"
    return tag("div", tag("span", status.replace("_", " "), style=badge), " ", message)


def facts(rows: Iterable[tuple[str, Iterable[str]]]) -> Html:
    """Headings, each beside its lines. One with no lines is left out."""
    cells = []
    for heading, lines in rows:
        if shown := [tag("div", line, style="margin-bottom:2px") for line in lines if line]:
            cells += [tag("div", heading, style=DIM), tag("div", *shown)]
    grid = "display:grid;grid-template-columns:auto minmax(0,1fr);gap:4px 12px;overflow-wrap:anywhere"
    return tag("div", *cells, style=grid)


def workings(reply: Reply) -> Html:
    """How the reply came about: the meaning, its rivals, the referents and the plan."""
    ran = reply.physics
    return facts(
        [
            ("meaning", _code([reply.meaning])),
            ("refers", (f"“{it.phrase}” → {it.description}" for it in reply.references)),
            (
                "listener",
                (f"{name}: {odds:.0%}" for it in reply.references for name, odds in it.listener.items()),
            ),
            ("ltl", _code([reply.ltl])),
            ("plan", _code([folded(reply.actions)])),
            ("physics", [f"{ran.sim_seconds:.1f} s simulated, {ran.collisions} collisions"] if ran else []),
            ("other readings", _code(dict.fromkeys(reply.readings), DIM)),
        ]
    )


def _code(lines: Iterable[str | None], style: str = "") -> list[Html]:
    return [tag("span", line, style=f"{CODE};{style}") for line in lines if line]
