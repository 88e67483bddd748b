import pytest
from hypothesis import given
from hypothesis import strategies as st

from wayword.errors import InputError
from wayword.world import Edge, load_world

SAIL = """\
<map name="Tiny">
  <nodes>
    <node x="0" y="1" item="Lamp"/><node x="1" y="1" item=""/><node x="1" y="2" item=""/>
  </nodes>
  <edges><edge node1="0,1" node2="1,1" floor="brick" wall="fish"/></edges>
</map>
"""


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("sail") / "map.xml"

    def of_text(text):
        path.write_text(text)
        return load_world(path)

    return of_text


def test_only_edges_can_be_crossed(load):
    world = load(SAIL)
    assert world.grid.edges[(1, 1), 3] == Edge("brick", "fish")
    assert (world.grid.is_open((1, 1), 3), world.grid.is_open((1, 1), 2)) == (True, False)
    assert world.things["lamp_0_1"].walkable


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('node2="1,1"', 'node2="1,2"', ":5: .*not two neighbouring nodes"),
        ('x="0"', "", ":3: .*lacks the attribute 'x'"),
        ('x="0"', 'x="4096"', ":3: .*limit of 4,096"),
        ('x="0"', 'x="1"', ":3: .*two nodes"),
        ("</map>", "", "not valid XML"),
        ("<map ", '<!DOCTYPE map [<!ENTITY a "b">]><map ', ":1: .*entities"),
        (SAIL, "<html/>", "not a SAIL map"),
    ],
    ids=range(7),
)
def test_mistakes(load, old, new, cause):
    with pytest.raises(InputError, match=cause):
        load(SAIL.replace(old, new))


@given(st.integers(0, len(SAIL)), st.integers(0, 3), st.text('<>"&,-19x ', max_size=3))
def test_a_damaged_map_is_refused_or_sound(load, position, cut, piece):
    try:
        world = load(SAIL[:position] + piece + SAIL[position + cut :])
    except InputError as error:
        assert error.source.endswith("map.xml")
    else:
        assert world.grid.is_floor(world.start.cell)
