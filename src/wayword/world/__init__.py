"""Maps, things, state, the action rules and world files."""

from wayword.world.grid import AHEAD, HEADINGS, Cell, Edge, Grid, Mask, Room, ahead
from wayword.world.loading import bundled_worlds, load_world
from wayword.world.model import World
from wayword.world.rules import Action, IllegalAction, replay, step
from wayword.world.state import NOWHERE, Layout, Place, State, Thing

__all__ = [
    "AHEAD",
    "HEADINGS",
    "NOWHERE",
    "Action",
    "Cell",
    "Edge",
    "Grid",
    "IllegalAction",
    "Layout",
    "Mask",
    "Place",
    "Room",
    "State",
    "Thing",
    "World",
    "ahead",
    "bundled_worlds",
    "load_world",
    "replay",
    "step",
]
