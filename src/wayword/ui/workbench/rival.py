"""The learned policy, tried on a command beside the planner. Torch is loaded only when it is."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from wayword.errors import WaywordError
from wayword.planner import GaveUp, satisfies
from wayword.robot.protocols import Agent
from wayword.robot.reply import Reply
from wayword.robot.response import Planner
from wayword.robot.wording import count
from wayword.ui.markup import facts, verdict
from wayword.ui.options import make_policy
from wayword.ui.workbench import views
from wayword.ui.workbench.marks import Marks
from wayword.ui.workbench.panel import BESIDE, DRIVES, OFF, Panel, set_value
from wayword.world import replay

if TYPE_CHECKING:
    from wayword.policies.agent import Attempt

_agent = cache(make_policy)


class Rival:
    def __init__(self, panel: Panel, checkpoint: Path | None) -> None:
        self._panel, self._checkpoint = panel, checkpoint
        self._command = ""  # the last one, answers to "which one?" aside
        self._untried: tuple[str, Reply | None] | None = None  # what was just said, and the reply before it
        if checkpoint:
            _agent(checkpoint)  # a bad file is reported at once
            set_value(panel.policy, BESIDE)

    def prepare(self, marks: Marks) -> None:
        """Load the policy if it is wanted, or turn it off and say why."""
        marks.clear("policy")
        panel = self._panel
        if panel.policy.disabled:
            return
        try:
            if panel.policy.value != OFF:
                panel.attention.content = views.hint("Loading the policy…")
                _agent(self._checkpoint)
            panel.attention.content = views.hint("With the policy on, give a command to see its attention.")
        except WaywordError as error:
            panel.attention.content = views.block("Attention", verdict("error", str(error)))
            panel.policy.disabled = True
            set_value(panel.policy, OFF)

    def driver(self) -> Agent:
        return _agent(self._checkpoint) if self._panel.policy.value == DRIVES else Planner()

    def hear(self, text: str, before: Reply | None) -> None:
        self._untried = text, before

    def try_beside(self, reply: Reply, marks: Marks) -> None:
        """Once for each command, from the state where the robot's first plan begins."""
        if not self._untried:
            return
        (text, before), self._untried = self._untried, None
        if not (before and before.candidates and before.meaning == reply.meaning):
            self._command = text
        if self._panel.policy.value == OFF or reply.status == "answered":
            return
        assert reply.world
        try:
            attempt = _agent(self._checkpoint).attempt(reply.world, reply.trace[0], self._command)
        except GaveUp:
            raise WaywordError("the policy reached the time limit of a search") from None
        marks.route("policy", replay(reply.world, reply.trace[0], attempt.actions))
        outcomes = [("policy", [_judged(attempt, reply)])]
        if self._panel.policy.value == BESIDE:
            planned = count(reply.actions) if reply.status == "done" else reply.status.replace("_", " ")
            outcomes.insert(0, ("planner", [planned]))
        self._panel.attention.content = views.block("Attention", facts(outcomes), views.attention(attempt))


def _judged(attempt: Attempt, reply: Reply) -> str:
    """By the plan checker, against the grammar's reading."""
    assert reply.world
    if not attempt.stopped:
        outcome = "and it never stopped"
    elif reply.constraint is None:
        outcome = "with no reading to check them by"
    elif satisfies(reply.world, reply.trace[0], attempt.actions, reply.constraint):
        outcome = "which meet the command"
    else:
        outcome = "which do not meet the command"
    return f"{count(attempt.actions)}, {outcome}"
