"""The agent: it acts, looks, and plans again when it has learned something that matters."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from wayword.errors import WaywordError
from wayword.interop.minigrid.cells import VIEW, Cells
from wayword.interop.minigrid.chart import SMASH, Chart
from wayword.interop.minigrid.lookouts import prospects
from wayword.interop.minigrid.mission import Description, Task, read_mission
from wayword.interop.minigrid.tasks import clutter, goal, head_start, is_done
from wayword.planner import GaveUp, Plan
from wayword.planner.constraints import Reach, any_order
from wayword.planner.facts import At
from wayword.planner.flood import compiled_kernel
from wayword.planner.formulas import FALSE, any_of
from wayword.robot.exploration import Lookout, Situation, is_search
from wayword.world import Action
from wayword.world.rules import CLOSE, DROP, FORWARD, LEFT, OPEN, PICK, RIGHT, WAIT

_CODES = {LEFT: 0, RIGHT: 1, FORWARD: 2, PICK: 3, DROP: 4, OPEN: 5, CLOSE: 5, SMASH: 5, WAIT: 6}
_SECONDS = 5.0
_PATIENCE = 3  # searches in a row that give no action, after which it only waits
_BOX = Description(frozenset({"box"}), None)


class MissionAgent:
    """Plays one episode of a BabyAI level. Every action that it returns must be taken."""

    def __init__(self) -> None:
        compiled_kernel()
        self._episode: _Episode | None = None

    def act(self, observation: Mapping[str, Any]) -> int:
        """The action for Minigrid's default observation: its `image`, `direction` and `mission`."""
        if getattr(image := observation["image"], "shape", None) != (VIEW, VIEW, 3):
            raise WaywordError(f"the image must be Minigrid's default one, {VIEW} × {VIEW} × 3")
        if self._episode is None:
            chart = Chart(image, int(observation["direction"]))
            self._episode = _Episode(chart, read_mission(observation["mission"]))
        self._episode.observe(image)
        return _CODES[self._episode.act().partition(" ")[0]]


class _Episode:
    def __init__(self, chart: Chart, groups: list[list[Task]]) -> None:
        self.chart, self.groups = chart, groups
        self._todo = deque[Action]()
        self._last: Action | None = None
        self._idle = 0
        self._sought: Cells = 0  # what the plan goes to see, if it is a search
        self._basis: object = None  # the things that the plan could choose among

    def observe(self, image: Any) -> None:
        new_things = self.chart.look(image)
        progressed = self._strike_off()
        seen_enough = self._sought and not self._sought & ~self.chart.seen
        if progressed or seen_enough or (new_things and self._options() != self._basis):
            self._todo.clear()
            self._idle = 0

    def act(self) -> Action:
        if not self._todo and self.groups and self._idle < _PATIENCE:
            self._sought, self._basis = 0, self._options()
            with suppress(GaveUp):
                self._todo.extend(self._plan())
            self._idle = 0 if self._todo else self._idle + 1
        # What is so already counts only after an action, and WAIT is one.
        self._last = self._todo.popleft() if self._todo else WAIT
        self.chart.apply(self._last)
        return self._last

    def _strike_off(self) -> bool:
        """The action that finishes one group can do a task of the next too, unless that is a "put"."""
        progressed = carried_over = False
        while self._last and self.groups:
            left = [
                task
                for task in self.groups[0]
                if (carried_over and task.verb == "put") or not is_done(self.chart, task, self._last)
            ]
            progressed |= len(left) < len(self.groups[0])
            if left:
                self.groups[0] = left
                break
            del self.groups[0]
            carried_over = True
        return progressed

    def _options(self) -> object:
        descriptions = _descriptions(self.groups[:1])
        return [self.chart.matching(x) for x in descriptions], [door.keys for door in self.chart.locked()]

    def _plan(self) -> Sequence[Action]:
        chart, tasks, world = self.chart, self.groups[0], self.chart.as_world()
        situation = Situation(world, world.start, _SECONDS, clutter(chart, tasks))
        goals = [x for task in tasks if (x := goal(chart, task)) != FALSE] or [head_start(chart, tasks)]
        constraint = any_order(map(Reach, goals))

        def lookouts() -> Iterator[Lookout]:
            needed, later = (
                [x for x in _descriptions(groups) if not chart.matching(x)]
                for groups in (self.groups[:1], self.groups[1:])
            )
            for prospect in prospects(chart, world, needed, later):
                self._sought = prospect.shows
                yield prospect.lookout

        plan = situation.onward(constraint, lookouts)
        if not isinstance(plan, Plan) or not is_search(plan):
            self._sought = 0
        if isinstance(plan, Plan):
            return plan.actions
        # There is nowhere left to look but in the boxes.
        plan = situation.plan(Reach(any_of(map(At, chart.matching(_BOX)))))
        return [*plan.actions, SMASH] if isinstance(plan, Plan) else []


def _descriptions(groups: Sequence[Sequence[Task]]) -> list[Description]:
    return [x for group in groups for task in group for x in (task.theme, task.landmark) if x]
