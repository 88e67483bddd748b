"""Plain text that the terminal, pictures and pages share."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby


def printable(text: str) -> str:
    """Users' text without line breaks or control characters."""
    return "".join(character if character.isprintable() else " " for character in text)


def folded(actions: Iterable[str]) -> str:
    runs = ((action, len(list(run))) for action, run in groupby(actions))
    return ", ".join(f"{action} ×{count}" if count > 1 else action for action, count in runs)
