"""Command a simulated robot in English."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wayword.errors import WaywordError
    from wayword.grounding.extension import constraint, predicate
    from wayword.robot.reply import Reply
    from wayword.robot.robot import Robot

__all__ = ["Reply", "Robot", "WaywordError", "constraint", "predicate"]

_HOMES = {"Reply": "robot.reply", "Robot": "robot.robot", "WaywordError": "errors"}
_HOMES |= dict.fromkeys(["constraint", "predicate"], "grounding.extension")


def __getattr__(name: str) -> object:
    """Imported on first use, so that `wayword.world` alone does not load the whole pipeline."""
    if name not in _HOMES:
        raise AttributeError(f"module 'wayword' has no attribute {name!r}")
    return getattr(importlib.import_module(f"wayword.{_HOMES[name]}"), name)
