"""What the robot says back."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any, Literal

from wayword.display import Displayed
from wayword.planner.constraints import Constraint, During, walk
from wayword.planner.facts import Holding
from wayword.planner.formulas import facts_in, holds, invariant
from wayword.world import Action, Cell, Mask, State, World

if TYPE_CHECKING:
    from wayword.planner import Plan
    from wayword.sim import PhysicsReport

Status = Literal["done", "answered", "ambiguous", "impossible", "not_understood", "gave_up", "error"]

_SHADED_CELLS = 20_000  # on a larger map, finding the forbidden ones would hold up the drawing


@dataclass(frozen=True)
class Reference:
    """What a phrase was taken to mean."""

    phrase: str
    names: list[str]  # thing ids and room names
    description: str
    listener: dict[str, float] = field(default_factory=dict)  # if pragmatics chose: each candidate's chance


@dataclass(frozen=True)
class Reply(Displayed):
    status: Status
    message: str
    meaning: str | None = None
    actions: list[Action] = field(default_factory=list)
    answer: bool | int | list[str] | None = None
    ltl: str | None = None
    physics: PhysicsReport | None = None
    ms: float = 0.0
    driven: list[Action] = field(default_factory=list, repr=False)  # what it did, even if it then stopped
    references: list[Reference] = field(default_factory=list, repr=False)
    candidates: list[Reference] = field(default_factory=list, repr=False)  # when it asks "which one?"
    readings: list[str] = field(default_factory=list, repr=False)  # the other meanings that were weighed
    constraint: Constraint | None = field(default=None, repr=False)
    plan: Plan | None = field(default=None, repr=False)
    world: World | None = field(default=None, repr=False)
    trace: list[State] = field(default_factory=list, repr=False)  # the first state, then one for each action

    @property
    def ok(self) -> bool:
        return self.status in ("done", "answered")

    def as_json(self) -> dict[str, Any]:
        """The reply as `batch` and `--json` print it."""
        record = {key: getattr(self, key) for key in ("status", "message", "meaning", "actions", "ms")}
        optional = {"answer": self.answer, "ltl": self.ltl, "physics": self.physics and asdict(self.physics)}
        if self.driven and not self.actions:
            record["driven"] = self.driven
        return record | {key: value for key, value in optional.items() if value is not None}

    def forbidden(self) -> Mask | None:
        """The cells [y, x] that a rule keeps the robot out of."""
        if (
            not self.world
            or not self.constraint
            or not self.trace
            or self.world.grid.floor.size > _SHADED_CELLS
        ):
            return None
        world, layout = self.world, self.trace[0].layout
        kept = [invariant(part.rule) for part in walk(self.constraint) if isinstance(part, During)]
        rules = [rule for rule in kept if rule and not any(isinstance(f, Holding) for f in facts_in(rule))]
        if not rules:
            return None

        def is_barred(cell: Cell) -> bool:
            poses = (State(cell, heading, layout) for heading in range(4))
            return not any(all(holds(rule, world, pose) for rule in rules) for pose in poses)

        cells = product(range(world.grid.width), range(world.grid.height))
        return world.grid.mask(cell for cell in cells if world.grid.is_floor(cell) and is_barred(cell))
