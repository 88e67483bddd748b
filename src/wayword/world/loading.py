"""Find a world by name or path, and read it."""

from __future__ import annotations

from pathlib import Path

from wayword.documents import read_document
from wayword.errors import WaywordError, suggestion
from wayword.world.model import World
from wayword.world.sail_file import read_sail_map
from wayword.world.world_file import read_world

_BUNDLED = Path(__file__).with_name("bundled")


def bundled_worlds() -> list[str]:
    return sorted(path.stem for path in _BUNDLED.glob("*.yaml"))


def load_world(name: str | Path, folder: Path = Path()) -> World:
    """A bundled world's name, or the path (from `folder`) of a world file or a SAIL map."""
    path = _BUNDLED / f"{name}.yaml" if name in bundled_worlds() else folder / name
    if not path.suffix and not path.exists():
        raise WaywordError(f"no world is called {str(name)!r}; {suggestion(str(name), bundled_worlds())}")
    if path.suffix.lower() == ".xml":
        return read_sail_map(path)
    return read_world(read_document(path), path.parent)
