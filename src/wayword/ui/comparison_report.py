"""A comparison as one page of HTML that needs no other file."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from wayword.evaluation.comparison import PLANNER, POLICY, Bout, Outcome, legal_trace
from wayword.evaluation.comparison_scores import Scores, table_of
from wayword.policies.agent import Attempt
from wayword.policies.task import Task
from wayword.ui.picture import picture_svg

_SHOWN = 3  # episodes of each split
_LONGEST_TABLE = 40  # rows of attention
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #20242c }
body { max-width: 1100px; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse } th, td { padding: .15em .7em; text-align: left }
.scores td { border-top: 1px solid #dde; font-variant-numeric: tabular-nums }
img { max-width: 100% } h3 { margin: 2em 0 .5em; font-weight: 500 } h2 { margin-top: 2em }
.routes { display: flex; gap: 1.5em } figure { flex: 1; margin: 0 } figure img { max-height: 520px }
.won { color: #17753a } .lost { color: #b3261e }
.attention { overflow-x: auto; font-size: 13px; margin-top: .5em }
.attention td { padding: .1em .3em } .attention th { font-weight: 400; color: #667; white-space: nowrap }
"""


def report_page(splits: Mapping[str, Sequence[Bout]], scores: Scores) -> str:
    heading, *rows = table_of(scores)
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>Planner and policy</title><style>{_STYLE}</style><h1>Planner and policy</h1>",
        _image(_plots(scores), "Success, path efficiency and latency, by split"),
        f'<table class="scores">{_row("th", heading)}{"".join(_row("td", row) for row in rows)}</table>',
        "<p>Every agent had the same text and the same world.",
        "Efficiency is the length of the shortest plan over the agent's, on its successes.",
        "Shading shows the words that the policy attended to at each step.</p>",
    ]
    for split, bouts in splits.items():
        parts += _examples(split, bouts)
    return "\n".join([*parts, "</html>\n"])


def _examples(split: str, bouts: Sequence[Bout]) -> Iterator[str]:
    """First the episodes that only one of the two solved, then those with the most different lengths."""

    def contrast(bout: Bout) -> tuple[bool, int]:
        planner, policy = bout.outcomes[PLANNER], bout.outcomes[POLICY]
        return planner.success != policy.success, planner.success * abs(
            len(planner.actions) - len(policy.actions)
        )

    drawable = [bout for bout in bouts if bout.task]
    differing = [bout for bout in drawable if len({it.actions for it in bout.outcomes.values()}) > 1]
    if drawable:
        yield f"<h2>{escape(split)}</h2>"
        yield f"<p>The routes differ in {len(differing)} of {len(bouts)} episodes.</p>"
    for bout in sorted(differing, key=contrast, reverse=True)[:_SHOWN] or drawable[:1]:
        assert bout.task
        routes = "".join(_route(bout.task, name, outcome) for name, outcome in bout.outcomes.items())
        yield f'<h3>“{escape(bout.task.text)}”</h3><div class="routes">{routes}</div>'
        if attempt := bout.outcomes[POLICY].attempt:
            yield _attention(attempt)


def _route(task: Task, agent: str, outcome: Outcome) -> str:
    picture = _image(picture_svg(task.world, legal_trace(task, outcome.actions)), f"The route of {agent}")
    verdict = "succeeded" if outcome.success else "broke a rule" if outcome.violated else "failed"
    caption = (
        f'<b>{escape(agent)}</b> <span class="{"won" if outcome.success else "lost"}">{verdict}</span>, '
        f"{len(outcome.actions)} action{'s' * (len(outcome.actions) != 1)}. {escape(outcome.note)}"
    )
    return f"<figure>{picture}<figcaption>{caption}</figcaption></figure>"


def _attention(attempt: Attempt) -> str:
    """A row for each step; steps that repeat an action with the same attention share one."""
    actions = [*attempt.actions, *["STOP"] * attempt.stopped]
    rows = []
    for (action, weights), run in groupby(zip(actions, np.round(attempt.attention, 1).tolist(), strict=True)):
        times = len(list(run))
        words = "".join(
            f'<td style="background:rgb(255 196 0/{weight})">{escape(word)}</td>'
            for word, weight in zip(attempt.words, weights, strict=True)
        )
        rows.append(f"<tr><th>{escape(action)}{f' × {times}' * (times > 1)}</th>{words}</tr>")
    more = "<tr><th>…</th></tr>" * (len(rows) > _LONGEST_TABLE)
    table = f"<table>{''.join(rows[:_LONGEST_TABLE])}{more}</table>"
    return f'<div class="attention">What the <b>policy</b> attended to:{table}</div>'


def _plots(scores: Scores) -> str:
    agents, out = list(next(iter(scores.values()))), io.StringIO()
    with matplotlib.rc_context({"text.parse_math": False, "svg.hashsalt": "wayword"}):
        figure = Figure(figsize=(11, 1.4 + 0.25 * len(scores) * len(agents)), layout="constrained")
        success, efficiency, latency = panels = figure.subplots(1, 3, sharey=True)
        for index, agent in enumerate(agents):
            own, height = [split[agent] for split in scores.values()], 0.8 / len(agents)
            at = np.arange(len(own)) - 0.4 + height * (index + 0.5)
            errors = np.abs([[100 * (it.interval[end] - it.success) for it in own] for end in (0, 1)])
            success.barh(at, [100 * it.success for it in own], height, xerr=errors, label=agent)
            efficiency.barh(at, [it.efficiency or 0 for it in own], height)
            latency.barh(at, [it.latency_ms for it in own], height)
        for axes, title in zip(
            panels, ["success (%)", "path efficiency", "median latency (ms)"], strict=True
        ):
            axes.set_title(title, loc="left", size=11)
            axes.spines[["top", "right"]].set_visible(False)
        success.set_yticks(range(len(scores)), list(scores))
        success.invert_yaxis()
        figure.legend(loc="outside lower center", ncols=len(agents), frameon=False)
        figure.savefig(out, format="svg", metadata={"Date": None})
    return out.getvalue()


def _image(svg: str, description: str) -> str:
    """As an image and not inline, so that the ids in one picture cannot clash with another's."""
    encoded = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{encoded}">'


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
