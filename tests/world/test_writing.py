from dataclasses import replace

import pytest

from wayword.world import Layout, bundled_worlds, load_world, replay
from wayword.world.generate import generate_world
from wayword.world.writing import save_world, world_text

AWKWARD = """\
name: 'a "name": #1'
origin: [-1.5, 2]
map: |
  ?é.
  é..
rooms: {é: {name: 厨房, color: red, tags: [warm]}}
things:
  - {id: "no: 1", kind: box}
  - {id: b, kind: key, in: "no: 1"}
  - {id: c, kind: mug, traits: [], at: [2, 0]}
  - {id: d, kind: door, at: [2, 1], state: locked, key: [b, "no: 1"]}
robot: {at: [1, 1], holding: "no: 1"}
"""
HALLS = """\
halls: [{from: [2, 0], to: [0, 0], floor: blue}, {from: [1, 1], to: [1, 1]}]
rooms: [{name: end, from: [0, 0], to: [1, 1]}]
robot: {at: [0, 0]}
"""


@pytest.mark.parametrize("name", bundled_worlds())
def test_bundled_worlds_round_trip(name, read, facts):
    assert facts(read(world_text(load_world(name)))) == facts(load_world(name))


@pytest.mark.parametrize("text", [AWKWARD, HALLS], ids=["awkward", "halls"])
def test_awkward_worlds_round_trip(text, read, facts):
    assert facts(read(world_text(read(text)))) == facts(read(text))


def test_more_rooms_than_letters_are_written_as_rectangles(read, facts):
    world = generate_world(90, 80, rooms=100, locked_doors=3)
    assert world_text(world).count("from:") == 100
    assert facts(read(world_text(world))) == facts(world)


def test_moved_things_are_written_where_they_are(kitchen, read):
    world = kitchen("id: mug, kind: mug, at: [2, 1]")
    end = replay(world, world.start, ["PICK mug", "RIGHT", "DROP"])[-1]
    assert read(world_text(replace(world, start=end))).cells(Layout(), "mug") == ((1, 2),)


def test_packs_are_found_from_the_new_folder(tmp_path):
    (tmp_path / "worlds").mkdir()
    save_world(
        replace(load_world("flat"), packs=("sail", str(tmp_path / "my.yaml"))), tmp_path / "worlds/a.yaml"
    )
    assert 'packs: [sail, "../my.yaml"]' in (tmp_path / "worlds/a.yaml").read_text()


@pytest.mark.parametrize("name", ["a\ufffe 😀", 'x}\\"', "- " + "long " * 30 + "name"])
def test_any_name_stays_a_name(name, read):
    assert read(world_text(replace(load_world("flat"), name=name))).name == name
