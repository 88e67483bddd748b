"""Evaluate a constraint directly on a trace. It shares neither search nor automata with the planner."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from wayword.planner.constraints import AnyOrder, Choice, Constraint, Do, During, InOrder, Now, Patrol, Reach
from wayword.planner.formulas import And, AtMost, Formula, Next, Not, Or, Until
from wayword.world import Action, IllegalAction, State, World, replay
from wayword.world.rules import FORWARD, OPEN

Times = int  # a set of times, one bit each: bit t is the state after t actions


def satisfies(world: World, start: State, actions: Sequence[Action], constraint: Constraint) -> bool:
    try:
        trace = Trace(world, replay(world, start, actions), actions)
    except IllegalAction:
        return False
    return bool(trace.ends(constraint, 1) >> len(actions) & 1)


def members(times: Times) -> list[int]:
    return [time for time, bit in enumerate(reversed(f"{times:b}")) if bit == "1"]


def _from_first(times: Times) -> Times:
    """Every time from the earliest of these on, without end."""
    return -(times & -times)


class Trace:
    def __init__(self, world: World, states: list[State], actions: Sequence[Action]) -> None:
        self.world, self.states, self.actions = world, states, actions
        self.known: dict[Formula, Times] = {}
        self.every = (1 << len(states)) - 1

    def ends(self, constraint: Constraint, starts: Times) -> Times:
        """When a stretch that meets the constraint can end, if it begins at one of `starts`."""
        match constraint:
            case Reach(goal):
                return self.truth(goal) & _from_first(starts)
            case Now(goal):
                return self.truth(goal) & starts
            case Do(action):
                if action == FORWARD:
                    starts |= self.after(OPEN, starts)
                return self.after(action, starts)
            case InOrder(parts):
                for part in parts:
                    starts = self.ends(part, starts)
                return starts
            case Choice(parts) | AnyOrder(parts):
                union, all_done = 0, self.every
                for ends in (self.ends(part, starts) for part in parts):
                    union, all_done = union | ends, all_done & _from_first(ends)
                return union & all_done if isinstance(constraint, AnyOrder) else union
            case Patrol(body):
                return self.ends(body, starts)
            case During(body, rule):
                kept = 0
                for start in members(starts):
                    for end in members(self.ends(body, 1 << start) & ~kept):
                        kept |= (self.truth(rule, end) >> start & 1) << end
                return kept

    def after(self, action: Action, starts: Times) -> Times:
        """The times just after that action is taken at one of `starts`."""
        return sum(2 << t for t in members(starts) if t < len(self.actions) and self.actions[t] == action)

    def truth(self, formula: Formula, last: int | None = None) -> Times:
        """When the formula holds, were the robot to stand still from time `last` on."""
        every = self.every if last is None else (2 << last) - 1
        match formula:
            case Not(part):
                return every & ~self.truth(part, last)
            case And(parts):
                for part in parts:
                    every &= self.truth(part, last)
                return every
            case Or(parts):
                times = 0
                for part in parts:
                    times |= self.truth(part, last)
                return times
            case Until(hold, release, weak):
                held, times = self.truth(hold, last), self.truth(release, last)
                if weak:  # holding at the last moment is holding for ever
                    times |= held & ~(every >> 1)
                stride = 1
                while held:  # spread backwards through runs of `hold`, doubling the stride
                    times |= held & times >> stride
                    held &= held >> stride
                    stride *= 2
                return times
            case AtMost(part, most):
                inside = self.truth(part, last)
                exits = members(inside & ~(inside >> 1))
                return every if len(exits) <= most else every & -(2 << exits[-most - 1])
            case Next(part, places):
                wanted, times = self.truth(part, last), 0
                where = [self.truth(place, last) for place in places]
                visits = sorted((t, p) for p in where for t in members(p & ~(p << 1)))
                for (began, place), (entered, _) in pairwise(visits):
                    if wanted >> entered & 1:
                        times |= place & ((1 << entered) - (1 << began))
                return times
        if formula not in self.known:
            bits = "".join("01"[formula.holds(self.world, state)] for state in reversed(self.states))
            self.known[formula] = int(bits, 2)
        return self.known[formula] & every
