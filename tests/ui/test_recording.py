from dataclasses import replace

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image, ImageSequence

from wayword.errors import WaywordError
from wayword.ui import recording
from wayword.ui.film import write_film
from wayword.ui.recording import HEIGHT, WIDTH, record
from wayword.world import Grid, State, load_world

FLAT = load_world("flat")


@pytest.fixture(autouse=True)
def few_frames(monkeypatch):
    monkeypatch.setattr(recording, "_MOST_FRAMES", 8)


def frames_of(path):
    with Image.open(path) as film:
        return [np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(film)]


def robot_x(frame):
    """The middle of the teal pixels."""
    red, green, blue = frame[: HEIGHT - 70].transpose(2, 0, 1)
    return np.median(np.nonzero((red < 50) & (green > 110) & (abs(green - blue) < 15))[1])


def test_a_gif_shows_the_robot_move_under_a_caption_and_a_bar(tmp_path):
    record(
        FLAT,
        State((8, 7), 1),
        ["FORWARD", "FORWARD", "RIGHT", "PICK ball"],
        tmp_path / "a.gif",
        "get the ball",
    )
    frames = frames_of(tmp_path / "a.gif")
    assert frames[0].shape == (HEIGHT, WIDTH, 3)
    assert robot_x(frames[3]) > robot_x(frames[0]) + 100
    bars = [(frame[HEIGHT - 62, :, 0] < 100).sum() for frame in frames]
    assert bars == sorted(set(bars))
    assert bars[-1] == WIDTH
    assert (frames[0][HEIGHT - 50 :, :200] > 200).all(axis=2).sum() > 100
    assert [path.name for path in tmp_path.iterdir()] == ["a.gif"]


def test_a_long_route_is_filmed_in_shots_that_keep_the_robot_in_view(tmp_path):
    world = replace(FLAT, grid=Grid.of_floor(np.ones((1, 40), bool)), things={}, places={}, doors={})
    record(world, State((0, 0), 1), ["FORWARD"] * 39, tmp_path / "a.gif", "a very long caption " * 50)
    places = [robot_x(frame) for frame in frames_of(tmp_path / "a.gif")]
    assert (np.diff(places) < 0).sum() == 1
    assert all(0 < place < WIDTH for place in places)


def test_a_failure_of_ffmpeg_is_an_error_and_keeps_the_old_film(tmp_path):
    (path := tmp_path / "a.mp4").write_text("old")
    with pytest.raises(WaywordError, match="ffmpeg failed"):
        write_film([Image.new("RGB", (33, 33))], path)  # H.264 needs even sides
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_mp4_of_no_actions_is_a_still(tmp_path):
    record(FLAT, FLAT.start, [], tmp_path / "a.mp4", "")
    facts, *frames = imageio_ffmpeg.read_frames(tmp_path / "a.mp4")
    assert (facts["size"], len(frames)) == ((WIDTH, HEIGHT), 22)


@pytest.mark.parametrize(
    ("name", "actions", "cause"),
    [
        ("a.avi", [], "must end in .gif or .mp4"),
        ("no/a.gif", [], "no folder"),
        ("a.gif", ["DROP"], "is empty"),
    ],
)
def test_a_failure_leaves_the_old_file(tmp_path, name, actions, cause):
    (tmp_path / "a.gif").write_text("old")
    with pytest.raises(WaywordError, match=cause):
        record(FLAT, FLAT.start, actions, tmp_path / name, "")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
