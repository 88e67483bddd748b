"""Record the physics as a GIF or MP4, with a caption and a progress bar. It needs no display."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from wayword.errors import WaywordError, require_extra
from wayword.files import check_writable
from wayword.sim import Camera, Simulator
from wayword.sim.geometry import Area, Pose, cell_under
from wayword.sim.structure import extent
from wayword.ui.film import write_film
from wayword.ui.palette import INK, ROUTE
from wayword.world import Action, Cell, State, World, rules

WIDTH, HEIGHT = 960, 704
_VIEW_HEIGHT, _BAR_HEIGHT, _MARGIN = 640, 5, 14
_SHARPNESS = 2  # pixels rendered for each one shown
_CLOSE_UP = 240  # the side of the inset that shows the hand at work
_MOST_FRAMES, _FEWEST_TICKS_A_FRAME = 160, 4
_STATUS_WIDTH = 180
_HANDLING = (rules.PICK, rules.DROP, rules.OPEN, rules.CLOSE)
_SHOT_CELLS = 24  # a longer route is filmed in several shots


class Moment(NamedTuple):
    poses: dict[str, Pose]
    done: int  # actions

    @property
    def cell(self) -> Cell:
        return cell_under(self.poses["robot/base"].position)


def check_recording_path(path: Path) -> None:
    """Call it before the robot moves, so that a bad path costs nothing."""
    check_writable(path, ".gif", ".mp4")
    if path.suffix.lower() == ".mp4":
        require_extra("video", "imageio_ffmpeg")


def record(world: World, state: State, actions: Sequence[Action], path: Path, caption: str) -> None:
    """Drive the actions in a simulator of its own, and write what the camera saw."""
    check_recording_path(path)
    write_film(_frames(world, _drive(world, state, actions), actions, caption), path)


def _drive(world: World, state: State, actions: Sequence[Action]) -> list[Moment]:
    """Evenly spaced moments, the first and last included. A longer run plays faster."""
    moments: list[Moment] = []
    ticks, every, done = 0, 1, 0

    def keep() -> None:
        nonlocal ticks, every
        if ticks % every == 0:
            moments.append(Moment(sim.poses(), done))
        if len(moments) > 8 * _MOST_FRAMES:
            moments[:], every = moments[::2], every * 2
        ticks += 1

    with Simulator(world, state) as sim:
        sim.on_tick = keep
        keep()
        for action in actions:
            sim.act(action)
            if sim.trouble:
                raise WaywordError(f"cannot record action {done + 1}, {action}: {sim.trouble}")
            done += 1
        stride = max(_FEWEST_TICKS_A_FRAME // every, math.ceil(len(moments) / _MOST_FRAMES))
        return [*moments[::stride], Moment(sim.poses(), done)]


def _shots(world: World, moments: list[Moment]) -> Iterator[tuple[Area, list[Moment]]]:
    whole = Area.around(moment.cell for moment in moments)
    widest = max(_SHOT_CELLS, max(whole.width, whole.height) // 3)
    shots: list[list[Moment]] = [[]]
    for moment in moments:
        if max(Area.around(other.cell for other in [*shots[-1], moment])[2:]) > widest:
            shots.append([])
        shots[-1].append(moment)
    everything = extent(world.grid)
    for shot in shots:
        area = Area.around(moment.cell for moment in shot).grown(3).overlap(everything)
        nearly_all = area.width * area.height > 0.5 * everything.width * everything.height
        yield everything if nearly_all else area, shot


def _frames(
    world: World, moments: list[Moment], actions: Sequence[Action], caption: str
) -> Iterator[Image.Image]:
    page = Image.new("RGB", (WIDTH, HEIGHT), INK)
    _write_caption(ImageDraw.Draw(page), caption)
    views = (
        (area, *view) for area, shot in _shots(world, moments) for view in _views(world, area, shot, actions)
    )
    for index, (area, view, done) in enumerate(views, 1):
        frame = page.copy()
        frame.info["shot"] = area
        frame.paste(view)
        draw = ImageDraw.Draw(frame)
        status = f"{done + 1}/{len(actions)}  {actions[done]}" if done < len(actions) else "done"
        draw.text(
            (WIDTH - _MARGIN, HEIGHT - 30), _fitted(status, 13, _STATUS_WIDTH), "#b8c0cf", _font(13), "rm"
        )
        for right, color in ((WIDTH, "#c3c7cf"), (WIDTH * index // len(moments), ROUTE)):
            draw.rectangle((0, _VIEW_HEIGHT, right, _VIEW_HEIGHT + _BAR_HEIGHT), color)
        yield frame


def _views(
    world: World, area: Area, shot: list[Moment], actions: Sequence[Action]
) -> Iterator[tuple[Image.Image, int]]:
    """Each picture of a shot, with the number of actions done by then."""
    with closing(Camera(world, area, (WIDTH * _SHARPNESS, _VIEW_HEIGHT * _SHARPNESS))) as camera:
        carried = []
        for text, position, key in camera.scene.labels:
            if key is None:
                camera.print_on_floor(_lettering(text, 15 * _SHARPNESS), position)
            elif pose := camera.scene.parts[key].pose:
                camera.print_on_floor(_lettering(text, 11 * _SHARPNESS), pose.point(*position))
            else:
                carried.append((_lettering(text, 11), position, key))
        for poses, done in shot:
            sharp = Image.fromarray(camera.picture(poses))
            view = sharp.reduce(_SHARPNESS)
            for stamp, position, key in carried:
                x, y = (round(value / _SHARPNESS) for value in camera.pixel(poses[key].point(*position)))
                view.paste(stamp, (x - stamp.width // 2, y - stamp.height), stamp)
            if done < len(actions) and actions[done].startswith(_HANDLING):
                _close_up(view, sharp, camera.pixel(poses["robot/base"].point(0.3, 0, 0.4)))
            yield view, done


def _close_up(frame: Image.Image, sharp: Image.Image, spot: tuple[float, float]) -> None:
    """The rendered pixels around a spot, at full size, in the top corner that is away from it."""
    # Rounded, so that the inset does not tremble with the robot.
    left, top = (
        min(max(round(middle / 8) * 8 - _CLOSE_UP // 2, 0), side - _CLOSE_UP)
        for middle, side in zip(spot, sharp.size, strict=True)
    )
    x = _MARGIN if spot[0] > sharp.width / 2 else WIDTH - _MARGIN - _CLOSE_UP
    ImageDraw.Draw(frame).rectangle((x - 3, _MARGIN - 3, x + _CLOSE_UP + 2, _MARGIN + _CLOSE_UP + 2), INK)
    frame.paste(sharp.crop((left, top, left + _CLOSE_UP, top + _CLOSE_UP)), (x, _MARGIN))


def _write_caption(draw: ImageDraw.ImageDraw, caption: str) -> None:
    """On one line, or on two smaller ones."""
    words, room, middle = caption.split(), WIDTH - 2 * _MARGIN - _STATUS_WIDTH, HEIGHT - 30
    if _font(19).getlength(" ".join(words)) <= room:
        draw.text((_MARGIN, middle), " ".join(words), "white", _font(19), "lm")
        return
    count = 1
    while count < len(words) and _font(15).getlength(" ".join(words[: count + 1])) <= room:
        count += 1
    for line, y in ((words[:count], middle - 10), (words[count:], middle + 11)):
        draw.text((_MARGIN, y), _fitted(" ".join(line), 15, room), "white", _font(15), "lm")


def _fitted(text: str, size: int, room: int) -> str:
    text = text[:room]
    while _font(size).getlength(text) > room:
        text = text[:-2] + "…"
    return text


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), size)


@cache
def _lettering(text: str, size: int) -> Image.Image:
    text = _fitted(text, size, 16 * size)
    image = Image.new("RGBA", (math.ceil(_font(size).getlength(text)) + size, size * 3 // 2))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, image.width - 1, image.height - 1), size // 3, (255, 255, 255, 150))
    draw.text((image.width / 2, image.height / 2), text, INK, _font(size), "mm")
    return image
