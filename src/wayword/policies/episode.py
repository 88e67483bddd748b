"""One episode of the MDP: the world's rules move the robot, and the constraint's automaton pays it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from wayword.planner.automaton import DONE, Automaton, Stage, observe
from wayword.planner.constraints import Constraint, Do, Reach, walk
from wayword.planner.formulas import holds
from wayword.policies.task import Task, tokenize
from wayword.world import Action, Cell, IllegalAction, Layout, State, Thing, World, step
from wayword.world.rules import FORWARD, OPEN, PICK, VERBS

STOP = "STOP"  # the agent's claim that it has finished
MOTORS = (*VERBS, STOP)
PROGRESS_REWARD = 0.5  # shared among the constraint's steps, each paid once
SUCCESS_REWARD = 0.5
FAILURE_REWARD = -0.2  # for stopping too soon, or for making success impossible


class Tracker:
    """Every stage of a constraint's automaton that the actions so far can have led to."""

    def __init__(self, constraint: Constraint, world: World, start: State) -> None:
        self.automaton, self.world = Automaton(constraint), world
        self.stages = self._closure([self.automaton.start], start)

    @property
    def accepts(self) -> bool:
        return any(stage.mark is DONE for stage in self.stages)

    @property
    def level(self) -> int:
        return max((stage.level for stage in self.stages), default=0)

    def advance(self, action: Action, after: State) -> None:
        moved = [stage for stage in self.stages if stage.wanders]
        for stage in self.stages:
            for edge in stage.edges:
                if edge.step == Do(action):
                    moved.append(self.automaton.follow(stage, edge))
                elif action == OPEN and edge.step == Do(FORWARD):
                    moved.append(stage)
        self.stages = self._closure(moved, after)

    def _closure(self, waiting: list[Stage], state: State) -> set[Stage]:
        truth, reached = partial(holds, world=self.world, state=state), set()
        while waiting:
            stage = waiting.pop()
            if (demands := observe(stage, truth)) is None:
                continue
            if (stage := self.automaton.with_demands(stage, demands)) not in reached:
                reached.add(stage)
                free = (edge for edge in stage.edges if not isinstance(edge.step, Do) and truth(edge.guard))
                waiting += (self.automaton.follow(stage, edge) for edge in free)
        return reached


class Episode:
    """An action that the rules forbid does nothing. A task without a constraint pays nothing."""

    def __init__(self, task: Task) -> None:
        self.task, self.state = task, task.start
        self.tracker = Tracker(task.constraint, task.world, task.start) if task.constraint else None
        self.level = self.tracker.level if self.tracker else 0  # the furthest so far
        self.over = self.succeeded = False

    @property
    def watchful(self) -> bool:
        """Whether a move can matter to the automaton even if it changes the truth of no fact."""
        return self.tracker is not None and not all(stage.wanders for stage in self.tracker.stages)

    def step(self, motor: int) -> float:
        if MOTORS[motor] == STOP:
            self.over, self.succeeded = True, self.tracker is not None and self.tracker.accepts
            return SUCCESS_REWARD if self.succeeded else FAILURE_REWARD * (self.tracker is not None)
        action = action_at(self.task, self.state.layout, self.state.ahead, motor)
        try:
            self.state = step(self.task.world, self.state, action)
        except IllegalAction:
            return 0.0
        if self.tracker is None:
            return 0.0
        self.tracker.advance(action, self.state)
        if not self.tracker.stages:
            self.over = True
            return FAILURE_REWARD
        if (gained := self.tracker.level - self.level) <= 0:
            return 0.0
        self.level += gained
        steps = sum(isinstance(part, Reach | Do) for part in walk(self.tracker.automaton.constraint))
        return PROGRESS_REWARD * gained / max(steps, self.level)


def name_of(thing: Thing) -> list[str]:
    return tokenize(" ".join([thing.color or "", *thing.tags, thing.kind]))


def action_at(task: Task, layout: Layout, cell: Cell, motor: int) -> Action:
    """PICK takes what the command names best of the things in the cell, and sooner one not yet moved."""
    if MOTORS[motor] != PICK:
        return MOTORS[motor]
    world, said = task.world, set(tokenize(task.text))
    there = [it for it in world.things.values() if it.portable and cell in world.cells(layout, it.id)]
    best = max(there, key=lambda it: (len(said & {*name_of(it)}), it.id not in layout.places), default=None)
    return f"{PICK} {best.id}" if best else PICK


def motor_of(action: Action) -> int:
    return MOTORS.index(action.partition(" ")[0])


def actions_of(task: Task, motors: Iterable[int]) -> list[Action]:
    """As the rest of Wayword writes them, up to STOP. Each must be legal."""
    state, actions = task.start, []
    for motor in motors:
        if MOTORS[motor] != STOP:
            actions.append(action_at(task, state.layout, state.ahead, motor))
            state = step(task.world, state, actions[-1])
    return actions
