"""Train a policy by either method on any course, and load one."""

from __future__ import annotations

import time
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Literal

from wayword.errors import InputError
from wayword.policies.checkpoints import Card, Curve, load_checkpoint, save_checkpoint
from wayword.policies.courses import Course
from wayword.policies.imitation import Imitation, Imitator
from wayword.policies.network import Design, Policy
from wayword.policies.ppo import PPO, improve
from wayword.policies.rollout import play
from wayword.policies.training import Measurements, Schedule, Step, train

KIND = "policy"
_WIDEST = 4096


class Method(StrEnum):
    IMITATION = "imitation"
    PPO = "ppo"


@dataclass(frozen=True)
class Run:
    course: str = "seen"
    method: Method = Method.IMITATION
    design: Design = field(default_factory=Design)
    imitation: Imitation = field(default_factory=Imitation)
    ppo: PPO = field(default_factory=PPO)


def usual_run(course: str, method: Method, from_scratch: bool = True) -> tuple[Run, Schedule]:
    """The settings with which the shipped policies were made."""
    run, schedule = Run(course, method), Schedule(200, 3e-3, final_rate=0.03, record_every=10)
    if method == Method.PPO:
        schedule = replace(schedule, learning_rate=1e-3)
        if course.startswith("BabyAI-") or not from_scratch:  # there is no STOP to be found
            run = replace(run, ppo=PPO(entropy_weight=0.01))
    elif course == "sail":  # few sentences, so much regularising; and people's routes are cloned as they are
        run = replace(run, design=Design(dropout=0.3), imitation=Imitation(handover=0))
        schedule = replace(schedule, steps=100, weight_decay=0.1)
    return run, schedule if from_scratch else replace(schedule, learning_rate=schedule.learning_rate / 10)


def train_policy(
    run: Run,
    course: Course,
    schedule: Schedule,
    path: Path | None = None,
    *,
    start: Policy | None = None,
    resume: bool = False,
    device: str = "cpu",
) -> tuple[Policy, Curve]:
    """`start` is a policy to go on from. The curve's `success` is greedy, on episodes not trained on."""
    vocabulary, imitator = start.vocabulary if start else course.vocabulary, Imitator(run.imitation)

    def take_step(policy: Policy, step: Step) -> Measurements:
        began = time.process_time()
        if run.method == Method.PPO:
            arena, _ = course.draw(step.random, run.ppo.episodes)
            measured = dict(improve(run.ppo, policy, step, arena))
        else:
            arena, teacher = course.draw(step.random, run.imitation.episodes)
            measured = dict(imitator.step(policy, step, arena, teacher))
        return {"samples/s": measured.pop("samples") / (time.process_time() - began), **measured}

    def evaluate(policy: Policy) -> Measurements:
        return {"success": play(policy, course.test(), greedy=True).succeeded.mean()}

    return train(
        lambda: start or Policy(run.design, vocabulary),
        take_step,
        schedule,
        Card(KIND, run, vocabulary),
        path,
        evaluate=evaluate,
        resume=resume,
        device=device,
    )


def save_weights(run: Run, policy: Policy, path: Path) -> None:
    """Small, for shipping: a run cannot resume from it."""
    save_checkpoint(path, Card(KIND, run, policy.vocabulary), policy, half=True)


def shipped_checkpoint(course: Literal["seen", "sail", "babyai"]) -> Path:
    return Path(__file__).with_name("shipped") / f"{course}.safetensors"


def load_policy(path: Path) -> Policy:
    saved = load_checkpoint(path, KIND)
    design = saved.settings(Run).design
    if not (0 < design.width <= _WIDEST and 0 < design.memory <= _WIDEST and 0 <= design.dropout < 1):
        raise InputError(saved.path, None, "not a usable policy: its design is out of range")
    policy = Policy(design, saved.vocabulary(list[str]))
    saved.restore(policy)
    return policy.eval()
