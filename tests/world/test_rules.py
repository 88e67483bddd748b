import pytest

from wayword.world import IllegalAction, Layout, Place, State, load_world, replay

MUG = "id: mug, kind: mug, at: [1, 2]"
FETCH_MUG = "RIGHT, PICK mug, LEFT"


def after(world, actions):
    return replay(world, world.start, actions.split(", "))[-1]


def refused(world, actions):
    """Whether the last action, and only that one, is illegal."""
    *before, last = actions.split(", ")
    state = replay(world, world.start, before)[-1]
    with pytest.raises(IllegalAction) as caught:
        replay(world, state, [last])
    return caught.value.state == state


def test_moving_and_turning(kitchen):
    assert after(kitchen(), "FORWARD, RIGHT, FORWARD, WAIT, LEFT, LEFT") == State((2, 2), 0)


def test_walls_and_things_block_but_rugs_do_not(kitchen):
    assert refused(kitchen(), "LEFT, FORWARD")
    assert refused(kitchen(MUG), "RIGHT, FORWARD")
    assert after(kitchen("id: rug, kind: rug, at: [2, 1]"), "FORWARD").cell == (2, 1)


def test_a_thin_wall_blocks_driving_and_reaching(read):
    world = read(
        "halls: [{from: [0, 0], to: [1, 0]}, {from: [0, 1], to: [1, 1]}]\n"
        "things: [{id: mug, kind: mug, at: [0, 1]}]\nrobot: {at: [0, 0], facing: south}"
    )
    assert refused(world, "PICK mug")
    assert refused(world, "LEFT, FORWARD, RIGHT, FORWARD")


@pytest.mark.parametrize(
    "actions",
    ["PICK mug", "PICK table", "PICK ghost", "DROP", "OPEN", "CLOSE", "JUMP", f"{FETCH_MUG}, PICK book"],
)
def test_what_cannot_be_done(kitchen, actions):
    assert refused(
        kitchen(MUG, "id: table, kind: table, at: [2, 1]", "id: book, kind: book, on: table"), actions
    )


def test_a_picked_thing_frees_its_cell_and_a_dropped_one_blocks(kitchen):
    world = kitchen(MUG)
    assert after(world, "RIGHT, PICK mug, FORWARD").cell == (1, 2)
    assert refused(world, f"{FETCH_MUG}, DROP, FORWARD")
    assert after(world, "RIGHT, PICK mug, DROP").layout == Layout()


def test_only_surfaces_and_containers_take_things(kitchen):
    world = kitchen(MUG, "id: table, kind: table, at: [2, 1]")
    assert world.place(after(world, f"{FETCH_MUG}, DROP").layout, "mug") == Place("table", (2, 1))
    assert refused(kitchen(MUG, "id: lamp, kind: lamp, at: [2, 1]"), f"{FETCH_MUG}, DROP")
    assert refused(kitchen(MUG), f"{FETCH_MUG}, LEFT, DROP")


def test_what_is_in_a_box_travels_with_it(kitchen):
    world = kitchen(MUG, "id: box, kind: box, at: [2, 1]")
    layout = after(world, f"{FETCH_MUG}, DROP, PICK box, FORWARD, DROP").layout
    assert (world.cells(layout, "mug"), world.holders(layout, "mug")) == (((3, 1),), ["box"])


def test_doors_open_and_close(kitchen):
    world = kitchen("id: door, kind: door, at: [2, 1]")
    assert refused(world, "FORWARD")
    assert refused(world, "OPEN, OPEN")
    assert after(world, "OPEN, FORWARD").cell == (2, 1)
    assert after(world, "OPEN, CLOSE") == world.start


def test_a_locked_door_opens_only_to_its_key_and_then_stays_unlocked(kitchen):
    door = "id: door, kind: door, at: [2, 1], state: locked, key: key"
    world = kitchen(MUG, door, "id: key, kind: key, on: mug")
    assert refused(world, "OPEN")
    assert refused(world, f"{FETCH_MUG}, OPEN")
    assert refused(world, "RIGHT, PICK key, LEFT, OPEN, DROP")
    assert world.door(after(world, "RIGHT, PICK key, LEFT, OPEN, CLOSE").layout, "door") == "closed"


def test_a_door_belongs_to_both_its_rooms():
    assert {room.name for room in load_world("flat").rooms_of(Layout(), "office_door")} == {
        "hallway",
        "office",
    }
