from wayword.world import State, load_world
from wayword.world.sight import in_sight

FLAT = load_world("flat")


def test_walls_and_range_end_the_view():
    seen = in_sight(FLAT, FLAT.start)
    assert {(18, 1), (13, 0), (5, 3)} <= seen
    assert not {(4, 3), (6, 1), (10, 7)} & seen


def test_a_door_hides_its_room_until_it_is_open():
    shut = State((4, 8), 0)
    opened = shut._replace(layout=FLAT.with_door(shut.layout, "bedroom_door", "open"))
    assert in_sight(FLAT, shut) & {(4, 9), (4, 10)} == {(4, 9)}
    assert (4, 13) in in_sight(FLAT, opened)


def test_a_closed_edge_hides_the_next_hall():
    world = load_world("hallways")
    assert in_sight(world, State((5, 1), 0)) & {(4, 1), (5, 4)} == {(5, 4)}
