"""Play Minigrid's BabyAI levels with Wayword's parser and planner. Minigrid itself is never imported."""

from wayword.interop.minigrid.agent import MissionAgent

__all__ = ["MissionAgent"]
