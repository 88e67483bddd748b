import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import wayword.world
from wayword import limits
from wayword.errors import InputError, WaywordError
from wayword.world import Layout, Place, Room, State, bundled_worlds, load_world
from wayword.world.writing import world_text

BUNDLED = Path(wayword.world.__file__).with_name("bundled")
FLAT = (BUNDLED / "flat.yaml").read_text()
TABLE = "id: table, kind: table, at: [2, 2], size: [2, 1]"
METRIC = """\
cell_size: 0.5
origin: [-1, 10]
map: |
  ....?
  .#...
  .....
rooms:
  - {name: yard, color: green, from: [0, 0], to: [9, 9]}
  - {name: shed, from_m: [-0.9, 10.1], to_m: [-0.1, 10.9]}
things:
  - {id: bed, kind: bed, at_m: [1.0, 10.5], size_m: [1.1, 0.9]}
  - {id: mug, kind: mug, on: bed, at_m: [1.3, 10.2]}
robot: {at_m: [-0.75, 11.25]}
"""


def open_floor(width, height, rest=""):
    return "robot: {at: [0, 0]}\nmap: |\n" + f"  {'.' * width}\n" * height + rest


def test_the_flat():
    flat = load_world("flat")
    assert (flat.grid.width, flat.grid.height, flat.start) == (20, 15, State((13, 3), 3))
    assert flat.grid.room_at((2, 2)) == Room("kitchen")
    assert flat.places["apple"] == Place("counter", (5, 1))
    assert (flat.doors["office_door"], flat.things["office_door"].keys) == ("locked", ("key",))


def test_positions_in_metres_and_rooms_as_rectangles(read):
    world = read(METRIC)
    assert world.grid.room_index.tolist() == [[0, 0, 0, 0, -1], [1, -1, 0, 0, 0], [1, 1, 0, 0, 0]]
    assert world.cells(Layout(), "bed") == ((3, 1), (4, 1), (3, 2), (4, 2))
    assert (world.places["mug"], world.start.cell) == (Place("bed", (4, 2)), (0, 0))
    assert world.grid.metres((0, 0)) == (-0.75, 11.25)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: (
            text.replace("west", "West").replace("color: red", "Color: RED").replace("g room", "g_Room")
        ),
    ],
)
def test_files_as_people_save_them(resave, tmp_path, facts):
    (tmp_path / "flat.yaml").write_bytes(resave(FLAT).encode())
    assert facts(load_world(tmp_path / "flat.yaml")) == facts(load_world("flat"))


def test_odd_but_sensible_worlds_are_read(read, kitchen):
    world = kitchen("id: fridge, kind: fridge, at: [3, 2]", "id: 杯, kind: Tasse à café, on: fridge")
    assert (world.places["杯"].holder, world.things["杯"].kind) == ("fridge", "tasse à café")
    world = read('map: "..\\n."\nrooms: {".": yard, x: attic}\nrobot: {at: [0, 0]}')
    assert (world.grid.rooms, world.grid.floor.tolist()) == ((Room("yard"),), [[True, True], [True, False]])
    world = read("map: .\nthings: [{id: mug, kind: mug}]\nrobot: {at: [0, 0], holding: mug}")
    assert world.start.layout == Layout("mug")


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        ("id: a, kind: mug, at: [3, 1], colour: red", "unknown key 'colour'; did you mean 'color'?"),
        ("id: table, kind: mug, at: [3, 1]", "two things have the id 'table'; the first is on line 9"),
        ("id: a, at: [3, 1]", "'kind' is missing"),
        ("id: a, kind: mug", "needs `at`, `on` or `in`"),
        ("id: a, kind: mug, at: [0, 0]", "in a wall at (0, 0)"),
        ("id: a, kind: rug, at: [3, 1], size: [2, 2]", "in a wall at (4, 2)"),
        ("id: a, kind: mug, at: [-1, 1e300]", "off the map"),
        ("id: a, kind: rug, at: [1, 1], size: [4096, 4096]", "off the map"),
        ("id: a, kind: rug, at: [1, 1], size: [4097, 1]", "from 1 to 4,096"),
        ("id: a, kind: mug, at: [1.5, 1]", "whole number"),
        ("id: a, kind: mug, at: 3", "two numbers"),
        ("id: a, kind: mug, at: [3, 1], at_m: [1, 1]", "not both"),
        ("id: a, kind: mug, at: [3, 2]", "'a' and 'table' both stand at (3, 2)"),
        ("id: a, kind: mug, on: a", "on or in itself"),
        ("id: a, kind: mug, on: tabel", "did you mean 'table'?"),
        ("id: a, kind: mug, on: table, at: [3, 1]", "not a cell of 'table'"),
        ("id: a, kind: mug, at: [3, 1], traits: [portible]", "did you mean 'portable'?"),
        ("id: a, kind: door, at: [4, 1], state: locked", "needs a `key`"),
        ("id: a, kind: door, at: [4, 1], state: locked, key: table", "not portable"),
    ],
)
def test_a_bad_thing_is_reported_on_its_line(kitchen, thing, cause):
    with pytest.raises(InputError, match=rf"^test.yaml:10: .*{re.escape(cause)}"):
        kitchen(TABLE, thing)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("cell_size: 0.5", "format: 2\nlifts: 3", 1, "reads format 1, not 2"),
        ("0.5\n", "0\n", 1, "cell_size is from"),
        ("  .#...", "\n  .#x..", 6, "'x' at (2, 1)"),
        ("map: |", "map: >", 4, "' ' at (5, 0)"),
        ("from_m: [-0.9, 10.1], to_m: [-0.1, 10.9]", "from: [1, 1], to: [1, 1]", 9, "'shed' has no floor"),
        (", to: [9, 9]", "", 8, "two corners"),
        ("name: shed", "name: yard, color: red", 9, "two different rooms"),
        ("at_m: [-0.75, 11.25]", "at: [1, 1]", 13, "in a wall"),
        ("at_m: [-0.75, 11.25]", "at: [3, 1]", 13, "where 'bed' stands"),
        ("at_m: [-0.75, 11.25]", "at: [0, 0], facing: nort", 13, "did you mean 'north'?"),
        ("at_m: [-0.75, 11.25]", "at: [0, 0], holding: bed", 13, "not portable"),
    ],
)
def test_other_mistakes(read, old, new, line, cause):
    with pytest.raises(InputError, match=rf"^test.yaml:{line}: .*{re.escape(cause)}"):
        read(METRIC.replace(old, new))


def test_the_limit_on_a_side(read):
    side = limits.MAP_SIDE
    assert (read(open_floor(side, 1)).grid.width, read(open_floor(1, side)).grid.height) == (side, side)
    for text in (open_floor(side + 1, 1), open_floor(1, side + 1)):
        with pytest.raises(InputError, match="limit of 4,096 cells a side"):
            read(text)


def test_the_limit_on_things(read):
    mugs = [f"- {{id: m{i}, kind: mug, at: [{i % 100}, {i // 100 + 1}]}}\n" for i in range(limits.THINGS)]
    text = open_floor(100, 101, "things:\n" + "".join(mugs))
    assert len(read(text).things) == limits.THINGS
    with pytest.raises(InputError, match="limit of 10,000"):
        read(text + "- {id: extra, kind: mug, on: m0}")


def test_a_small_file_cannot_ask_for_endless_work(read):
    rugs = "".join(f"- {{id: r{i}, kind: rug, at: [0, 0], size: [512, 512]}}\n" for i in range(5))
    with pytest.raises(InputError, match="cover more than the limit"):
        read(open_floor(512, 512, "things:\n" + rugs))
    with pytest.raises(InputError, match="100,000 cells of halls"):
        read("robot: {at: [0, 0]}\nhalls: [&h {from: [0, 0], to: [4095, 0]}" + ", *h" * 1000 + "]")
    boxes = "".join(f"- {{id: b{i + 1}, kind: box, in: b{i}}}\n" for i in range(50))
    with pytest.raises(InputError, match="stacked over the limit"):
        read(open_floor(2, 1, "things:\n- {id: b0, kind: box, at: [1, 0]}\n" + boxes))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("flatt", "did you mean 'flat'"),
        ("x" * 5000, "no world"),
        ("a\0.yaml", "no world"),
        ("a.map", "world import"),
    ],
    ids=range(4),
)
def test_names_that_are_no_world(name, cause):
    with pytest.raises(WaywordError, match=cause):
        load_world(name)


SAMPLES = [METRIC, *((BUNDLED / f"{name}.yaml").read_text() for name in bundled_worlds())]
PIECES = [
    "",
    "0",
    "-1",
    "3",
    "4096",
    "1e308",
    "nan",
    "[]",
    "{}",
    "~",
    "_",
    "é",
    "[1, 1]",
    "[[1], 2]",
    "{a: b}",
]
PIECES += [
    "at",
    "at_m",
    "size",
    "on",
    "in",
    "key",
    "tags",
    "traits",
    "holding",
    "door",
    "box",
    "rug",
    "table",
]


@settings(max_examples=300)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 10_000), st.sampled_from(PIECES)), min_size=1, max_size=3),
)
def test_a_damaged_world_is_refused_or_sound(read, sample, edits):
    parts = re.split(r"(\[[^][]*\]|[\w.]+)", sample)
    for position, piece in edits:
        parts[position % (len(parts) // 2) * 2 + 1] = piece
    try:
        world = read("".join(parts))
    except InputError as error:
        assert error.source == "test.yaml" and error.line
    else:
        assert all(
            world.grid.is_floor(cell) for thing in world.things for cell in world.cells(Layout(), thing)
        )
        assert world_text(read(world_text(world))) == world_text(world)


def test_the_manuals_examples(read):
    manual = (Path(__file__).parents[2] / "docs/worlds.md").read_text()
    studio, yard = map(read, re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL))
    assert studio.places["key"] == Place("table", (2, 1))
    assert yard.cells(Layout(), "pallet") == ((2, 0), (3, 0))


@pytest.mark.parametrize(
    ("drawing", "line", "cause"),
    [
        ("map: |\n  ####\n  #..#\n\n #..#\n  ####\n", 6, "indented less than the first"),
        ("map: |-\n   ####\n  #..#\n", 4, "indented less than the first"),
        ("map:\n  ####\n  #..#\n", 2, "expected `map: |`"),
        ("map: |\n  ####\n  #..#  # the hall\n", 4, "no spaces or comments"),
    ],
)
def test_rows_that_yaml_takes_for_comments_are_not_lost(tmp_path, drawing, line, cause):
    (tmp_path / "w.yaml").write_text("robot: {at: [1, 1]}\n" + drawing)
    with pytest.raises(InputError, match=rf"w.yaml:{line}: .*{re.escape(cause)}"):
        load_world(tmp_path / "w.yaml")


@pytest.mark.parametrize("comment", ["########", " # the robot.", "#robot"])
def test_a_comment_may_follow_the_map(tmp_path, comment):
    (tmp_path / "w.yaml").write_text(f"map: |\n  ###\n  #.#\n{comment}\nrobot: {{at: [1, 1]}}")
    assert load_world(tmp_path / "w.yaml").grid.floor.shape == (2, 3)


def test_tags_and_traits_need_no_brackets(read):
    cup = "things:\n- id: c\n  kind: cup\n  at: [1, 0]\n  tags: big, Old\n  traits: portable, container\n"
    cup = read(open_floor(2, 1, cup)).things["c"]
    assert (cup.tags, cup.traits) == (("big", "old"), {"portable", "container"})


def test_what_lies_on_a_mat_on_a_rug_stands_on_the_floor(kitchen):
    world = kitchen("id: r, kind: rug, at: [2, 1]", "id: m, kind: mat, on: r", "id: b, kind: ball, on: m")
    assert world.standing == {(2, 1): "b"}


@pytest.mark.parametrize("style", [None, "'", '"', "|"])
def test_a_map_in_any_style_that_yaml_libraries_write(read, style):
    spec = {"format": 1, "map": "#####\n#...#\n#...#\n#####\n", "robot": {"at": [1, 1], "facing": "east"}}
    text = yaml.safe_dump(spec, default_style=style)
    assert read(text).grid.floor.sum() == 6
