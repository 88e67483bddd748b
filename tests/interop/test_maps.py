import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from wayword.errors import InputError
from wayword.interop.maps import import_map

MOVING_AI = "type octile\nheight 2\nwidth 5\nmap\n.@.GS\nOTW..\n"
GREYS = np.array([[254, 205, 128, 0, 254]], np.uint8)


def encoded(pixels, kind="PPM"):
    Image.fromarray(pixels).save(out := io.BytesIO(), kind)
    return out.getvalue()


def ros_map(folder, content, **fields):
    fields = {"image": "map.pgm", "resolution": 0.6, "origin": [-3, 2, 0], "free_thresh": 0.25} | fields
    (folder / "map.pgm").write_bytes(content)
    (folder / "map.yaml").write_text("".join(f"{key}: {value}\n" for key, value in fields.items()))
    return folder / "map.yaml"


def drawn(world):
    cells = np.where(world.grid.floor, ".", "#")
    if world.grid.unknown is not None:
        cells[world.grid.unknown] = "?"
    return ["".join(row) for row in cells]


@pytest.mark.parametrize(
    ("image", "fields", "row"),
    [
        (encoded(GREYS), {}, ".??#."),
        (b"P2\n# saved as text\n5 1\n255\n254 205 128 0 254\n", {}, ".??#."),
        (encoded(GREYS.astype(np.uint16) * 257), {}, ".??#."),
        (encoded(GREYS), {"negate": "true"}, "##?.#"),
        (encoded(np.array([[0, 100, 255, 50]], np.uint8)), {"mode": "raw"}, ".#??"),
        (
            encoded(
                np.array([[[255, 255, 255, 255], [255, 255, 255, 0], [0, 255, 0, 255]]], np.uint8), "PNG"
            ),
            {},
            ".?#",
        ),
    ],
    ids=["binary", "text", "16 bits", "negated", "raw", "colour"],
)
def test_what_pixels_mean(tmp_path, image, fields, row):
    assert drawn(import_map(ros_map(tmp_path, image, **fields))) == [row]


def test_cells_are_laid_from_the_origin_and_keep_every_obstacle(tmp_path):
    pixels = np.full((26, 36), 254, np.uint8)
    pixels[-1, 12] = 0
    world = import_map(ros_map(tmp_path, encoded(pixels), resolution=0.05))
    assert drawn(world) == ["???", "...", ".#."]
    assert world.grid.metres((1, 2)) == pytest.approx((-2.1, 2.3))


def test_a_pixel_that_straddles_two_cells_blocks_both(tmp_path):
    pixels = np.array([[254, 0, 254, 254, 254, 254]] * 3, np.uint8)
    assert drawn(import_map(ros_map(tmp_path, encoded(pixels), resolution=0.4))) == ["##..", "##.."]


def test_large_pixels_are_split(tmp_path):
    path = ros_map(tmp_path, encoded(np.array([[0, 254]], np.uint8)), resolution=1.2)
    assert drawn(import_map(path)) == ["##..", "##.."]


@pytest.mark.parametrize(
    ("image", "fields", "cause"),
    [
        (encoded(GREYS)[:-2], {}, ":1: .*cut short"),
        (b"not an image", {}, ":1: .*not a PGM or PNG"),
        (b"", {"image": "absent.pgm"}, ":1: .*No such file"),
        (b"P5 10000 10000 255 ", {}, "limit of 67,108,864 pixels"),
        (b"P5 900000 900000 255 ", {}, "limit of 67,108,864 pixels"),
        (encoded(GREYS * 0), {}, "no cell of 0.6 m is wholly free"),
        (encoded(np.zeros((1, 4097), np.uint8)), {}, "limit of 4,096 cells a side"),
        (encoded(GREYS), {"resolution": 0}, ":2: the resolution"),
        (encoded(GREYS), {"origin": [0, 0, 1.57]}, ":3: .*turned by 1.57"),
        (encoded(GREYS), {"free_thresh": 0.9}, ":4: .*free_thresh < occupied_thresh"),
        (encoded(GREYS), {"negat": 1}, ":5: .*did you mean 'negate'"),
    ],
    ids=range(11),
)
def test_bad_ros_maps(tmp_path, image, fields, cause):
    with pytest.raises(InputError, match=cause):
        import_map(ros_map(tmp_path, image, **fields))


def test_moving_ai_and_the_start_in_the_largest_area(tmp_path):
    (tmp_path / "a.map").write_bytes(MOVING_AI.replace("\n", " \r\n").encode())
    world = import_map(tmp_path / "a.map")
    assert (drawn(world), world.start.cell) == ([".#...", "###.."], (2, 0))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("OTW..\n", "", "cut short: it has 1 of its 2 rows"),
        ("OTW..", "OT", ":6: this row has 2 cells"),
        ("height 2", "height 1", ":6: .*more than the 1 rows"),
        ("height 2", "height 4097", ":2: .*limit of 4,096"),
        ("height 2\n", "", "no `height`"),
        ("GS", "G%", ":5: '%' is not one of"),
        ("type octile", "<html>", ":1: not a Moving AI map"),
    ],
)
def test_bad_moving_ai_maps(tmp_path, old, new, cause):
    (tmp_path / "a.map").write_text(MOVING_AI.replace(old, new))
    with pytest.raises(InputError, match=cause):
        import_map(tmp_path / "a.map")


@given(
    st.sampled_from([encoded(GREYS), encoded(GREYS, "PNG"), MOVING_AI.encode()]),
    st.integers(0, 70),
    st.integers(0, 3),
    st.binary(max_size=3),
)
def test_a_damaged_map_is_refused_or_sound(tmp_path_factory, sample, position, cut, piece):
    folder, damaged = tmp_path_factory.getbasetemp(), sample[:position] + piece + sample[position + cut :]
    (folder / "a.map").write_bytes(damaged)
    try:
        world = import_map(folder / "a.map" if sample.startswith(b"type") else ros_map(folder, damaged))
    except InputError as error:
        assert error.source.startswith(str(folder))
    else:
        assert world.grid.is_floor(world.start.cell)
