"""`wayword train policy`"""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from wayword.errors import WaywordError, require_extra
from wayword.files import check_new
from wayword.ui.options import Force


def command(
    on: Annotated[str, typer.Option(help="A split of generated tasks, `sail`, or a BabyAI level.")] = "seen",
    method: Annotated[
        Literal["imitation", "ppo"], typer.Option(help="DAgger, or reward alone.")
    ] = "imitation",
    attention: Annotated[
        Literal["joint", "soft", "none"], typer.Option(help="Chosen as part of the action, or an ablation.")
    ] = "joint",
    look_ahead: Annotated[bool, typer.Option(help="With the value-iteration layer.")] = True,
    start: Annotated[
        Path | None, typer.Option("--from", help="A policy to go on from, with its design.")
    ] = None,
    data: Annotated[Path | None, typer.Option(help="The folder of the corpora, for SAIL.")] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Rounds of playing and learning.")] = None,
    episodes: Annotated[int, typer.Option(min=1, max=16_384, help="Played in each round.")] = 256,
    learning_rate: Annotated[float | None, typer.Option(min=0, max=1, help="At first; it falls.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="For the weights and the episodes.")] = 0,
    device: Annotated[str, typer.Option(help="Where torch runs: cpu, cuda, mps…")] = "cpu",
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The checkpoint; the learning curve goes beside it.")
    ] = Path("runs/policy.safetensors"),
    resume: Annotated[bool, typer.Option("--resume", help="Go on with a run that was stopped.")] = False,
    force: Force = False,
    small: Annotated[bool, typer.Option("--small", help="At the end keep 16-bit weights only.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the learning curve as JSON.")] = False,
) -> None:
    """Train the reading-acting policy, by imitating the planner or from reward."""
    require_extra("learn", "torch", "safetensors")
    if output.suffix != ".safetensors":
        raise WaywordError(f"a checkpoint's name ends in .safetensors, which {output.name!r} does not")
    for path in (output, picture := output.with_suffix(".png")):
        if not (force or resume):
            check_new(path, "go on with --resume, or replace it with --force")

    from wayword.policies.courses import open_course
    from wayword.policies.network import Attention
    from wayword.policies.runs import Method, load_policy, save_weights, train_policy, usual_run
    from wayword.policies.training import plot_curve, usable_device

    usable_device(device)
    first = load_policy(start) if start else None
    run, schedule = usual_run(on, Method(method), from_scratch=first is None)
    run = replace(
        run,
        design=first.design
        if first
        else replace(run.design, attention=Attention(attention), look_ahead=look_ahead),
        imitation=replace(run.imitation, episodes=episodes),
        ppo=replace(run.ppo, episodes=episodes),
    )
    rate = schedule.learning_rate if learning_rate is None else learning_rate
    schedule = replace(schedule, steps=steps or schedule.steps, learning_rate=rate, seed=seed)
    course = open_course(on, data, seed)
    policy, curve = train_policy(run, course, schedule, output, start=first, resume=resume, device=device)
    if small:
        save_weights(run, policy, output)
    plot_curve(curve, picture)
    if as_json:
        print(json.dumps({"checkpoint": str(output), "plot": str(picture), "curve": curve}))
    else:
        print(
            f"Success on episodes not trained on: {curve[-1]['success']:.1%}. Wrote {output} and {picture}."
        )
