"""The two ways in which Python code joins Wayword. Neither can be reached from a pack or a world file."""

from __future__ import annotations

import os
import runpy
import traceback
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from wayword.errors import InputError, WaywordError

GROUP, VARIABLE = "wayword.packs", "WAYWORD_PLUGINS"


def installed_packs() -> dict[str, list[Path]]:
    """Run the files in WAYWORD_PLUGINS and load the entry points, once; give each entry point's packs."""
    for name in filter(None, os.environ.get(VARIABLE, "").split(os.pathsep)):
        _run(Path(name).resolve())
    return _entry_points()


@cache
def _run(path: Path) -> None:
    if not path.is_file():
        raise InputError(path, None, f"no such file (it is named in {VARIABLE})")
    _guarded(str(path), partial(runpy.run_path, str(path)))


@cache
def _entry_points() -> dict[str, list[Path]]:
    packs = {}
    for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
        value = _guarded(f"the entry point {point.value}", point.load)
        paths = value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(path, str | Path) for path in paths):
            raise WaywordError(f"the entry point {point.value} must name a pack's path, or a list of them")
        packs[point.name] = [Path(path) for path in paths]
    return packs


def _guarded(source: str, load: Callable[[], Any]) -> Any:
    try:
        return load()
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == source
        ]
        line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
        raise InputError(source, line, f"{type(error).__name__}: {error}") from None
