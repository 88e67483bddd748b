import re

from wayword.world import Room, load_world


def test_show_numbers_the_cells(cli, tmp_path):
    status, out, _ = cli("world", "show", "flat", "--window", 1, 1, 4, 2, "--picture", tmp_path / "a.svg")
    assert status == 0
    assert out.splitlines()[0].startswith("flat: 20 × 15 cells of 0.6 m (x 0 to 12 m, y 0 to 9 m)")
    assert "2   TaMu  " in out.splitlines()
    assert "kitchen" in (tmp_path / "a.svg").read_text()
    assert cli("world", "show", "--window", 0, 0, 20, 2)[0] == 2


def test_an_imported_world_takes_its_own_examples(cli, tmp_path):
    source, output = tmp_path / "yard.map", tmp_path / "yard.yaml"
    source.write_text("type octile\nheight 16\nwidth 16\nmap\n" + f"{'.' * 16}\n" * 16)
    status, out, _ = cli("world", "import", source, "-o", output)
    assert status == 0 and "can reach 256 of the 256 floor cells" in out
    output.write_text(re.sub(r"(?m)^# (?!Add)", "", output.read_text()))
    world = load_world(output)
    assert world.grid.room_at(world.places["red_mug"].cell) == Room("loading bay")


def test_nothing_is_overwritten_without_force(cli, tmp_path):
    output = tmp_path / "a.yaml"
    output.write_text("mine")
    for call in (["generate"], ["import", tmp_path / "a.map"]):
        status, _, error = cli("world", *call, "-o", output)
        assert (status, "--force" in error, output.read_text()) == (2, True, "mine")
    assert "the map itself" in cli("world", "import", output, "-o", output, "--force")[2]
    assert cli("world", "generate", "-o", output, "--force", "--locked-doors", 1)[0] == 0
    assert list(load_world(output).doors.values()) == ["locked"]
