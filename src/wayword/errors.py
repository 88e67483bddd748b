"""The errors that a user can mend; the command line prints them and exits with status 2."""

from __future__ import annotations

import difflib
import importlib.util
from collections.abc import Iterable


class WaywordError(Exception):
    """A bad call, a bad file or a missing extra."""


class InputError(WaywordError):
    """A mistake in a file, with its place."""

    def __init__(self, source: object, line: int | None, cause: str) -> None:
        super().__init__(str(source), line, cause)
        self.source, self.line, self.cause = str(source), line, cause

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: {self.cause}" if self.line else f"{self.source}: {self.cause}"


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """The end of an error message: the closest of the valid choices, or a list of them."""
    valid = sorted(choices)
    if close := difflib.get_close_matches(wrong, valid, n=1):
        return f"did you mean {close[0]!r}?"
    return f"choose from {', '.join(valid[:12])}{', …' * (len(valid) > 12)}" if valid else "there are none"


def require_extra(extra: str, *modules: str) -> None:
    """Say what to install, before an import fails."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise WaywordError(f'this needs {module}: run pip install ".[{extra}]" in your clone of Wayword')
