"""The figures of a comparison."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from scipy.stats import binomtest

from wayword.evaluation.comparison import Bout, Outcome

COLUMNS = ("split", "agent", "success", "95% interval", "violations", "efficiency", "median ms", "collisions")


@dataclass(frozen=True)
class Score:
    episodes: int
    success: float
    interval: tuple[float, float]  # Wilson's, at 95%
    violations: float  # the share of episodes in which a rule was broken
    efficiency: float | None  # the mean over successes
    latency_ms: float  # the median
    collisions: int | None  # in all, with physics


Scores = dict[str, dict[str, Score]]  # by split, then by agent


def score_splits(splits: Mapping[str, Sequence[Bout]]) -> Scores:
    return {
        split: {agent: score([bout.outcomes[agent] for bout in bouts]) for agent in bouts[0].outcomes}
        for split, bouts in splits.items()
    }


def score(outcomes: Sequence[Outcome]) -> Score:
    wins = sum(outcome.success for outcome in outcomes)
    low, high = binomtest(wins, len(outcomes)).proportion_ci(method="wilson")
    efficiencies = [outcome.efficiency for outcome in outcomes if outcome.efficiency is not None]
    collisions = [outcome.collisions for outcome in outcomes if outcome.collisions is not None]
    return Score(
        len(outcomes),
        wins / len(outcomes),
        (round(float(low), 4), round(float(high), 4)),
        fmean(outcome.violated for outcome in outcomes),
        round(fmean(efficiencies), 4) if efficiencies else None,
        round(median(outcome.ms for outcome in outcomes), 2),
        sum(collisions) if collisions else None,
    )


def table_of(scores: Scores) -> list[tuple[str, ...]]:
    """The heading and the rows, as text."""
    rows = [
        (
            f"{split} ({it.episodes})" if index == 0 else "",
            agent,
            f"{it.success:.1%}",
            f"{100 * it.interval[0]:.0f}–{it.interval[1]:.0%}",
            f"{it.violations:.1%}",
            "" if it.efficiency is None else f"{it.efficiency:.2f}",
            f"{it.latency_ms:.1f}",
            "" if it.collisions is None else str(it.collisions),
        )
        for split, agents in scores.items()
        for index, (agent, it) in enumerate(agents.items())
    ]
    width = len(COLUMNS) if any(row[-1] for row in rows) else len(COLUMNS) - 1
    return [row[:width] for row in [COLUMNS, *rows]]
