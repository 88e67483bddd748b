from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from wayword.errors import require_extra
from wayword.ui import options as opt


def command(
    world: Annotated[
        list[str] | None,
        typer.Option(help="A bundled world's name, or a path; repeatable. It opens in the first."),
    ] = None,
    pack: opt.Packs = None,
    start: opt.Start = None,
    policy: Annotated[Path | None, typer.Option(help="A checkpoint, in place of the shipped policy.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="0 for any.", show_default="the first free one from 8080"),
    ] = None,
) -> None:
    """Open a workbench in the browser: type commands, and watch the robot in 3D."""
    require_extra("web", "viser")
    from wayword.ui.workbench import Setup, Workbench, address, serving

    setup = Setup(tuple(world or ["flat"]), tuple(pack or ()), start, policy)
    with serving(host, port) as server, Workbench(server, setup) as workbench:
        print(f"The workbench is at {address(server)} (Ctrl-C ends it).", flush=True)
        workbench.run()
