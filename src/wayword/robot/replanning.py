"""Keep to a command on a known map while the world changes, and say what came of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wayword.grounding.atlas import Atlas
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import listed
from wayword.planner import Failure, Plan, satisfies, solve
from wayword.planner.constraints import NOTHING, Constraint, Do, walk
from wayword.planner.progress import remainder, steps_done
from wayword.robot import wording
from wayword.robot.execution import Halt, Run, differences
from wayword.robot.reply import Reply
from wayword.world import State, World


@dataclass
class Replanner:
    """The guide of a robot that sees the whole world."""

    atlas: Atlas
    first: Plan | None
    constraint: Constraint | None  # what was left to do after `since` actions
    seconds: float
    since: int = 0

    def notices(self, run: Run, state: State) -> bool:
        if state == run.trace[-1]:
            return False
        run.upsets += differences(self.atlas.world, run.trace[-1], state)
        self._advance(run)  # now, since the change may undo a step that was just done
        return True

    def plan(self, run: Run) -> Plan:
        if first := self.first:
            self.first = None
            return first
        if not run.upsets and self.constraint is None:  # an agent's own plan, with nothing to check it by
            return Plan(())
        self._advance(run)
        if self.constraint is None:
            raise Halt("impossible", "I can no longer do all that you asked.")
        world, state = self.atlas.world, run.trace[-1]
        if self.constraint == NOTHING:
            return Plan(())
        plan = solve(world, state, self.constraint, self.seconds)
        if isinstance(plan, Failure):
            raise Halt("impossible", wording.impossible(Scene(self.atlas, state), plan))
        return checked(world, state, plan, self.constraint)

    def _advance(self, run: Run) -> None:
        if self.constraint is not None:
            states, actions = run.trace[self.since :], run.actions[self.since :]
            self.constraint = remainder(self.atlas.world, states, actions, self.constraint)
        self.since = len(run.actions)


def checked(world: World, state: State, plan: Plan, constraint: Constraint) -> Plan:
    if not satisfies(world, state, plan.actions, constraint):
        raise Halt("error", "My new plan failed its check against what you asked.")
    return plan


def reported(reply: Reply, run: Run, world: World, states: Sequence[State]) -> Reply:
    """The reply, with what was planned replaced by what was done. `states` are as the robot knew them."""
    if not run.halt and not run.upsets:
        return replace(reply, trace=run.trace)
    steps = steps_done(world, states, run.actions, reply.constraint or NOTHING)
    if run.halt:  # a clause of several moves counts only if all were made
        left = Counter(part.text for part in walk(reply.constraint or NOTHING) if isinstance(part, Do))
        left.subtract(step.text for _, step in steps)
        steps = tuple(pair for pair in steps if left[pair[1].text] <= 0)
    plan, causes = Plan(tuple(run.actions), steps), listed(run.upsets, most=4)
    real = replace(reply, actions=run.actions, trace=run.trace, plan=plan)
    if run.halt:
        deeds = wording.deeds(plan, past=True)
        did = f"{deeds}, and " if deeds else ""
        why = f": {causes}" if causes else ""
        message = f"I {did}stopped after {wording.count(run.actions)}{why}. {run.halt.reason}"
        return replace(real, status=run.halt.status, message=message, answer=None)
    # Whatever the first reply said after its plan, such as an answer, still holds.
    planned = wording.done(replace(reply.plan, shortest=True), [], past=True) if reply.plan else reply.message
    message = wording.done(plan, [f"I planned again, as {causes}"], past=True)
    return replace(real, status="done", message=message + reply.message.removeprefix(planned))
