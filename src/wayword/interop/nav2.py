"""A plan as waypoints for Nav2, with what it must avoid as a keep-out mask."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
import yaml
from PIL import Image

from wayword.errors import WaywordError
from wayword.files import replacing, write_text
from wayword.planner import Plan
from wayword.planner.constraints import Constraint, During, Patrol, walk
from wayword.planner.facts import At, PoseFact
from wayword.planner.formulas import And, Formula, facts_in, invariant
from wayword.planner.terrain import Terrains
from wayword.world import Action, Grid, Mask, State, World, replay
from wayword.world.rules import DROP, FORWARD, PICK, TURNS, WAIT

_YAWS = (90, 0, -90, 180)  # degrees, by heading


@dataclass(frozen=True)
class Waypoint:
    """In the map's frame: metres, with y up, and radians anticlockwise from the x axis."""

    x: float
    y: float
    yaw: float

    def pose_stamped(self) -> dict[str, object]:
        z, w = round(math.sin(self.yaw / 2), 9), round(math.cos(self.yaw / 2), 9)
        position = {"x": round(self.x, 6), "y": round(self.y, 6), "z": 0.0}
        pose = {"position": position, "orientation": {"x": 0.0, "y": 0.0, "z": z, "w": w}}
        return {"header": {"frame_id": "map"}, "pose": pose}


@dataclass(frozen=True, eq=False)
class Route:
    grid: Grid
    waypoints: tuple[Waypoint, ...]  # each is in a straight line from the one before
    keep_out: Mask  # [y, x]
    notes: tuple[str, ...] = ()  # for the user: what only the waypoints keep


def to_nav2(world: World, start: State, constraint: Constraint, plan: Plan) -> Route:
    trace = replay(world, start, plan.actions)
    for action, state in zip(plan.actions, trace, strict=False):
        if action != FORWARD and action not in TURNS:
            raise WaywordError(f"Nav2 waypoints cannot {_named(world, state, action)}; they can only drive")
    keep_out, notes = _keep_out(world, trace, constraint)
    return Route(world.grid, _waypoints(world.grid, trace, plan), keep_out, notes)


def _waypoints(grid: Grid, trace: list[State], plan: Plan) -> tuple[Waypoint, ...]:
    """One where the robot sets off after a turn, one at each goal, and one at the end."""
    pairs = enumerate(pairwise(plan.actions), 1)
    corners = {time for time, (last, action) in pairs if last in TURNS and action == FORWARD}
    times = sorted(corners | {time for time, _ in plan.steps if time} | {len(plan.actions)})
    stops = [state for state, _ in groupby(trace[time] for time in times)]
    return tuple(Waypoint(*grid.metres(stop.cell), math.radians(_YAWS[stop.heading])) for stop in stops)


def _keep_out(world: World, trace: list[State], constraint: Constraint) -> tuple[Mask, tuple[str, ...]]:
    """The cells that are banned throughout, and a note for each rule that says more than that."""
    keep_out, notes = world.grid.mask([]), []
    driven, terrains = world.grid.mask(state.cell for state in trace), Terrains(world)
    for part in walk(constraint):
        if isinstance(part, Patrol):
            notes.append("the waypoints end, though the patrol does not")
        elif isinstance(part, During):
            for rule in part.rule.parts if isinstance(part.rule, And) else [part.rule]:
                cells = _forbidden(terrains, trace[0], rule)
                if cells is None or (cells & driven).any():
                    said = part.text or "a rule"
                    notes.append(f"the waypoints keep {said!r}, but the mask cannot express it")
                else:
                    keep_out |= cells
    return keep_out, tuple(dict.fromkeys(notes))


def _named(world: World, state: State, action: Action) -> str:
    verb, _, picked = action.partition(" ")
    door = world.obstacle(state.layout, state.ahead)
    names = {PICK: f"pick up {picked}", DROP: f"set down {state.layout.held}", WAIT: "wait"}
    return names.get(verb, f"{verb.lower()} {door}")


def _forbidden(terrains: Terrains, start: State, rule: Formula) -> Mask | None:
    """The cells that a rule bans, if that is all that it does."""
    kept = invariant(rule)
    if kept is None or not all(isinstance(fact, PoseFact | At) for fact in facts_in(kept)):
        return None
    poses = terrains.poses(kept, start.layout)
    banned = np.full(terrains.shape, poses is not True)
    if not isinstance(poses, bool):
        banned.flat[poses] = False
    cells: Mask = np.asarray(banned.any(axis=2))
    return cells & terrains.world.grid.floor if (cells == banned.all(axis=2)).all() else None


def write_route(route: Route, folder: Path) -> list[Path]:
    """Write the waypoints, and the mask as a map_server map in which black is kept out of."""
    waypoints, image, mask = folder / "waypoints.yaml", folder / "keepout.pgm", folder / "keepout.yaml"
    poses = [waypoint.pose_stamped() for waypoint in route.waypoints]
    write_text(waypoints, yaml.safe_dump({"poses": poses}, sort_keys=False, default_flow_style=None))
    with replacing(image) as scratch:
        Image.fromarray(np.where(route.keep_out, 0, 254).astype(np.uint8)).save(scratch)
    description = {
        "image": image.name,
        "mode": "trinary",
        "resolution": float(route.grid.cell_size),
        "origin": [*map(float, route.grid.origin), 0.0],
        "negate": 0,
        "occupied_thresh": 0.65,
        "free_thresh": 0.25,
    }
    write_text(mask, yaml.safe_dump(description, sort_keys=False, default_flow_style=None))
    return [waypoints, image, mask]
