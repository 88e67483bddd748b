from wayword.documents import parse_document
from wayword.ui.text_map import draw_map
from wayword.world import State, load_world, replay
from wayword.world.generate import generate_world
from wayword.world.world_file import read_world

DEN = """\
map: |
  #######
  #ddddd#
  #ddddd#
  #######
rooms: {d: den}
things: [{id: "[red]mug", kind: mug, at: [1, 2]}]
robot: {at: [1, 1], facing: east}
"""


def test_route_things_rooms_and_forbidden_cells_read_as_plain_text():
    world = read_world(parse_document(DEN, "den"))
    trace = replay(world, world.start, ["FORWARD", "RIGHT", "FORWARD", "LEFT", "FORWARD"])
    drawn = draw_map(world, trace[-1], trace, world.grid.mask([(5, 1), (5, 2)]), coordinates=True)
    assert drawn.plain.splitlines() == [
        "  0   2   4   6",
        "0 ██████████████",
        "1 ██●─╮ den ××██",
        "2 ██Mu╰─▶   ××██",
        "3 ██████████████",
        "▶  robot at (3, 2), facing east  ×× forbidden  ●─ route",
        "Mu [red]mug",
    ]


def test_halls_show_their_floors_and_thin_walls():
    world = load_world("hallways")
    lines = draw_map(world, world.start).plain.splitlines()
    assert lines[1] == "██  br  brLabr  br  ██████████"
    assert lines[3] == "██  ██████  ██████  ██  ██████"


def test_a_large_map_is_scaled_or_cropped_to_the_route():
    world = generate_world(300, 200)
    whole = draw_map(world, world.start, coordinates=True, width=80).plain
    assert "a tile is 9 × 9 cells" in whole
    assert max(map(len, whole.splitlines())) <= 80
    near = draw_map(world, State((50, 60), 0), [State((50, 60), 0)]).plain
    assert "Showing x 44 to 56 and y 54 to 66 of 300 × 200 cells." in near
