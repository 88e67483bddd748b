"""`wayword world`: show, import and generate worlds."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wayword.errors import InputError, WaywordError
from wayword.files import check_new, check_writable, write_text
from wayword.ui.options import Force

if TYPE_CHECKING:
    from wayword.world import World

command = typer.Typer(help="Show, import and generate worlds.")

Output = Annotated[Path, typer.Option("--output", "-o", help="The world file to write.")]

_EXAMPLES = """\
# Add rooms and things, in cells (`wayword world show` numbers them) or in the map's metres:
# rooms:
#   - {name: kitchen, from: [1, 1], to: [6, 5]}
#   - {name: loading bay, from_m: [2.0, 1.0], to_m: [6.5, 4.0]}
# things:
#   - {id: table, kind: table, at: [2, 2], size: [2, 1]}
#   - {id: red_mug, kind: mug, color: red, at_m: [3.2, 2.5]}
"""


@command.command()
def show(
    name: Annotated[str, typer.Argument(metavar="WORLD", help="A bundled world's name, or a path.")] = "flat",
    window: Annotated[
        tuple[int, int, int, int] | None,
        typer.Option(metavar="X0 Y0 X1 Y1", help="Print only the cells between these corners."),
    ] = None,
    picture: Annotated[Path | None, typer.Option(help="Also draw the whole world as .png or .svg.")] = None,
) -> None:
    """Draw a world with its coordinates."""
    from rich.console import Console

    from wayword.ui.text_map import draw_map
    from wayword.world import load_world

    world = load_world(name)
    grid, console = world.grid, Console()
    if window and not all(0 <= x < grid.width and 0 <= y < grid.height for x, y in (window[:2], window[2:])):
        raise WaywordError(f"--window must lie within (0, 0) and ({grid.width - 1}, {grid.height - 1})")
    if picture:
        from wayword.ui.picture import save_picture

        save_picture(world, [], picture, world.name)
    print(f"{world.name}: {_summary(world)}")
    corners = (window[:2], window[2:]) if window else None
    width = console.width if console.is_terminal else 110
    console.print(
        draw_map(world, world.start, coordinates=True, corners=corners, width=width), soft_wrap=True
    )


@command.command("import")
def import_(
    source: Annotated[Path, typer.Argument(metavar="MAP", help="A ROS map's .yaml, or a Moving AI .map.")],
    output: Output,
    cell_size: Annotated[float, typer.Option(help="In metres. Smaller cells keep narrower gaps open.")] = 0.6,
    force: Force = False,
) -> None:
    """Make a world from another tool's map, for you to add rooms and things to."""
    from wayword.interop.maps import import_map, largest_area
    from wayword.world.writing import world_text

    _check_output(output, force)
    if output.resolve() == source.resolve():
        raise InputError(output, None, "this is the map itself; name another file for the world")
    world = import_map(source, cell_size)
    write_text(output, world_text(world) + _EXAMPLES)
    print(f"Wrote {output}: {_summary(world)}")
    floor, reachable = int(world.grid.floor.sum()), int(largest_area(world.grid.floor).sum())
    print(f"The robot starts at {world.start.cell} and can reach {reachable:,} of the {floor:,} floor cells.")


@command.command()
def generate(
    output: Output,
    width: Annotated[int, typer.Option(help="In cells, outer walls included.")] = 32,
    height: Annotated[int, typer.Option(help="Likewise.")] = 24,
    seed: int = 0,
    rooms: Annotated[int | None, typer.Option(help="By default, in step with the area.")] = None,
    things: Annotated[
        int | None, typer.Option(help="Besides doors and keys; by default, four a room.")
    ] = None,
    closed_doors: int = 0,
    locked_doors: Annotated[int, typer.Option(help="Each has a key that can be reached.")] = 0,
    force: Force = False,
) -> None:
    """Make a random world; the same options give the same world."""
    from wayword.world.generate import generate_world
    from wayword.world.writing import save_world

    _check_output(output, force)
    world = generate_world(
        width, height, seed, rooms=rooms, things=things, closed_doors=closed_doors, locked_doors=locked_doors
    )
    save_world(world, output)
    print(f"Wrote {output}: {_summary(world)}")


def _check_output(path: Path, force: bool) -> None:
    check_writable(path, ".yaml", ".yml")
    if not force:
        check_new(path)


def _summary(world: World) -> str:
    grid = world.grid
    (left, bottom), size = grid.origin, grid.cell_size
    right, top = left + grid.width * size, bottom + grid.height * size
    return (
        f"{grid.width} × {grid.height} cells of {size:g} m (x {left:.8g} to {right:.8g} m, "
        f"y {bottom:.8g} to {top:.8g} m), {len(grid.rooms):,} rooms, {len(world.things):,} things."
    )
