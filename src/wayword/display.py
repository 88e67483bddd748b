"""Lets a value of any layer show itself in a notebook, without knowing who draws it."""

from __future__ import annotations


class Displayed:
    """The drawing is done by the `wayword.display` entry point, which pyproject.toml declares."""

    def _repr_html_(self) -> str:
        from importlib.metadata import entry_points  # slow to import

        html: str = entry_points(group="wayword.display")["html"].load()(self)
        return html
