"""Frames to a GIF or an MP4. Each frame's `info["shot"]` says which shot it belongs to."""

from __future__ import annotations

import subprocess
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, groupby
from pathlib import Path

from PIL import Image

from wayword.files import replacing
from wayword.ui.palette import ROUTE

_FRAMES_A_SECOND, _LAST_FRAME_SECONDS = 12.5, 1.6


def write_film(frames: Iterable[Image.Image], path: Path) -> None:
    with replacing(path) as scratch:
        (_write_gif if path.suffix.lower() == ".gif" else _write_mp4)(frames, scratch)


def _write_gif(frames: Iterable[Image.Image], path: Path) -> None:
    """One palette for each shot and no dithering, so that only the pixels that change are stored."""
    images = []
    for _, shot in groupby(frames, lambda frame: frame.info["shot"]):
        opening = next(shot)
        sample = opening.copy()
        sample.paste(ROUTE, (0, 0, sample.width // 2, 5))  # the progress bar's colour, not yet in sight
        palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
        images += [
            frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in chain([opening], shot)
        ]
    durations = [1000 / _FRAMES_A_SECOND] * (len(images) - 1) + [1000 * _LAST_FRAME_SECONDS]
    images[0].save(path, save_all=True, append_images=images[1:], duration=durations, loop=0)


def _write_mp4(frames: Iterable[Image.Image], path: Path) -> None:
    """imageio's own writer ignores ffmpeg's exit status, and lets it complain aloud of an interrupt."""
    from imageio_ffmpeg import get_ffmpeg_exe

    first = next(frames := iter(frames))
    source = f"-f rawvideo -pix_fmt rgb24 -s {first.width}x{first.height} -r {_FRAMES_A_SECOND} -i -"
    encoding = "-c:v libx264 -pix_fmt yuv420p -preset veryfast -crf 21 -movflags +faststart"
    command = [get_ffmpeg_exe(), "-y", "-v", "error", *source.split(), *encoding.split(), str(path)]
    ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    assert ffmpeg.stdin
    try:
        with suppress(BrokenPipeError):  # its own message says more
            for frame in chain([first], frames):
                ffmpeg.stdin.write(pixels := frame.tobytes())
            ffmpeg.stdin.writelines([pixels] * round(_FRAMES_A_SECOND * _LAST_FRAME_SECONDS))
        complaint = ffmpeg.communicate()[1].decode(errors="replace").strip().partition("\n")[0]
    finally:
        ffmpeg.kill()
        ffmpeg.wait()
    if ffmpeg.returncode:
        raise OSError(f"ffmpeg failed: {complaint or f'status {ffmpeg.returncode}'}")
