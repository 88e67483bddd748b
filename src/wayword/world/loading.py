"""Find a world by name or path, and read it."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path

from wayword.documents import parse_document
from wayword.errors import InputError, WaywordError, suggestion
from wayword.files import read_text
from wayword.world.grid_file import check_no_row_is_lost
from wayword.world.model import World
from wayword.world.sail_file import read_sail_map
from wayword.world.world_file import read_world

_BUNDLED = Path(__file__).with_name("bundled")


def bundled_worlds() -> list[str]:
    return sorted(path.stem for path in _BUNDLED.glob("*.yaml"))


def load_world(name: str | Path, folder: Path = Path()) -> World:
    """A bundled world's name, or the path (from `folder`) of a world file or a SAIL map."""
    return _bundled(str(name)) if name in bundled_worlds() else _read(folder / name, name)


@cache
def _bundled(name: str) -> World:
    """Worlds never change, so robots share one, and what has been worked out about it."""
    return _read(_BUNDLED / f"{name}.yaml", name)


def _read(path: Path, name: str | Path) -> World:
    is_file = os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on too long a name)
    if not is_file and (not path.suffix or "\0" in str(path)):
        raise WaywordError(f"no world is called {str(name)!r}; {suggestion(str(name), bundled_worlds())}")
    if path.suffix.lower() == ".xml":
        return read_sail_map(path)
    if path.suffix.lower() not in (".map", ".pgm", ".png"):
        root = parse_document(text := read_text(path), str(path))
        if not {"image", "resolution"} <= root.entries().keys():
            check_no_row_is_lost(root, text)
            return read_world(root, path.parent)
    raise InputError(path, None, "this is a map, not a world; make one with `wayword world import`")
