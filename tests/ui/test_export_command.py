import pytest
import yaml

KITCHEN = "go to the kitchen without stepping on the rug"


def test_ltl_prints_the_formula_alone(cli):
    assert cli("export", "ltl", KITCHEN)[:2] == (0, "F kitchen & G !rug\n")


def test_pddl_writes_a_domain_and_a_problem(cli, tmp_path):
    folder = tmp_path / "new"
    status, out, _ = cli("export", "pddl", KITCHEN, "-o", folder, "--start", "14,7,north")
    assert (status, out.splitlines()) == (0, [str(folder / "domain.pddl"), str(folder / "problem.pddl")])
    assert "(robot-at x14-y7) (facing north)" in (folder / "problem.pddl").read_text()


def test_nav2_writes_waypoints_and_a_mask(cli, tmp_path):
    assert cli("export", "nav2", KITCHEN, "-o", tmp_path)[0] == 0
    last = yaml.safe_load((tmp_path / "waypoints.yaml").read_text())["poses"][-1]
    assert last["pose"]["position"] == {"x": 3.9, "y": 6.9, "z": 0}
    assert (tmp_path / "keepout.pgm").read_bytes().count(0) == 9


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("nav2", "pick up the book"), 2, "cannot pick up book"),
        (("ltl", "go to the kitchen, then pick up the book"), 2, "cannot express 'pick up the book'"),
        (("pddl", "where is the key?"), 2, "something to do"),
        (("pddl", "go to the zorble"), 1, "zorble"),
        (("nav2", "go to the bedroom without entering the hallway"), 1, "impossible"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(cli, tmp_path, monkeypatch, arguments, status, words):
    monkeypatch.chdir(tmp_path)
    code, out, error = cli("export", *arguments)
    assert (code, out, list(tmp_path.iterdir())) == (status, "", [])
    assert words in error


def test_a_file_in_place_of_the_folder_is_left_alone(cli, tmp_path):
    (path := tmp_path / "notes").write_text("mine")
    status, _, error = cli("export", "pddl", KITCHEN, "-o", path)
    assert (status, path.read_text()) == (2, "mine")
    assert "cannot make this folder" in error
