"""The browser workbench, built on viser. It needs the `web` extra."""

from wayword.ui.workbench.app import Setup, Workbench
from wayword.ui.workbench.server import address, serving

__all__ = ["Setup", "Workbench", "address", "serving"]
