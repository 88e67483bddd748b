"""How many of the grammar's misses the neural parser recovers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from wayword.evaluation.commands import Case
from wayword.robot.protocols import Reader


def recovery(reader: Reader, cases: Iterable[Case]) -> dict[str, int]:
    """Counts of sentences: with a user who says yes to every suggestion, and under --guess."""
    counts = Counter[str]()
    for case in cases:
        counts.update({name: int(true) for name, true in _outcomes(reader, case).items()})
    return dict(counts)


def _outcomes(reader: Reader, case: Case) -> dict[str, bool]:
    refused = case.robot().plan(case.text).status == "not_understood"
    asking = case.robot(reader=reader)
    asked = refused and asking.say(case.text).status == "ambiguous"
    guessed, helped = (case.is_right(case.robot(True, each).plan(case.text)) for each in (None, reader))
    return {
        "sentences": True,
        "refused by the grammar": refused,
        "of those, given a suggestion": asked,
        "of those, right after a yes": asked and case.is_right(asking.say("yes")),
        "missed under --guess": not guessed,
        "of those, recovered": helped and not guessed,
        "newly missed": guessed and not helped,
    }
