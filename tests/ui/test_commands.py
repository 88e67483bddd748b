import json
import sys
from importlib.metadata import version
from unittest.mock import Mock

import pytest

from wayword.world import load_world
from wayword.world.writing import save_world


def test_run_shows_meaning_referents_plan_and_map(cli):
    status, out, err = cli("run", "go to the kitchen without stepping on the rug")
    assert (status, err) == (0, "")
    for expected in "λa.move(a)", '"the rug" → rug', "FORWARD ×", "0 collisions", "living room", "G !rug":
        assert expected in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["where is the key?"], 0),
        (["pick up the mug"], 1),
        (["go", "--world", "flatt"], 2),
        (["go", "--start", "0,0,north"], 2),
        (["go", "--agent", "oracle"], 2),
        (["go", "--seconds", "nan"], 2),
        (["go", "--picture", "absent/a.png"], 2),
    ],
)
def test_exit_status(cli, arguments, status):
    assert cli("plan", *arguments)[0] == status


def test_version(cli):
    assert cli("--version") == (0, f"wayword {version('wayword')}\n", "")


def test_a_full_disk_is_one_line(cli, monkeypatch):
    monkeypatch.setattr("wayword.ui.console.print_reply", Mock(side_effect=OSError(28, "No space left")))
    assert cli("plan", "turn left") == (2, "", "wayword: [Errno 28] No space left\n")


@pytest.mark.parametrize(
    ("extra", "module", "call"),
    [
        ("video", "imageio_ffmpeg", "run wait --record a.mp4"),
        ("web", "viser", "serve --port 0"),
        ("cluster", "ray", "tasks --cluster none"),
        ("cluster", "ray", "eval sail --cluster none"),
        ("learn", "torch", "plan wait --agent policy"),
        ("learn", "torch", "compare"),
    ],
)
def test_a_missing_extra_is_named(cli, monkeypatch, extra, module, call):
    monkeypatch.setitem(sys.modules, module, None)
    status, _, error = cli(*call.split())
    assert (status, f'pip install ".[{extra}]"' in error) == (2, True)


def test_batch_reads_each_of_many_worlds_once(cli, tmp_path, monkeypatch):
    for number in range(20):
        save_world(load_world("flat"), tmp_path / f"{number}.yaml")
    lines = (json.dumps({"id": n, "text": "turn left", "world": f"{n % 20}.yaml"}) for n in range(60))
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    monkeypatch.setattr("wayword.ui.batch.load_world", loads := Mock(wraps=load_world))
    replies = [json.loads(line) for line in cli("batch", tmp_path / "a.jsonl")[1].splitlines()]
    assert [(reply["id"], reply["status"]) for reply in replies] == [(n, "done") for n in range(60)]
    assert sum(call.args[0].endswith(".yaml") for call in loads.call_args_list) == 20


def test_json_and_start(cli):
    reply = json.loads(cli("plan", "go to the kitchen", "--start", "8,3,West", "--json")[1])
    assert (reply["status"], reply["actions"], reply["ltl"]) == ("done", ["FORWARD"] * 2, "F kitchen")


def test_explain_shows_rooms_subgoals_and_the_listener(cli):
    out = cli("plan", "get the book, then go to the bedroom", "--explain")[1]
    assert "every way from the living room to the bedroom is through the hallway" in out
    assert "2. go to the bedroom, after 1" in out
    assert "bedroom_door (closed)" in out
    out = cli("plan", "take the striped bottle", "--explain", "--json")[1]
    assert len(json.loads(out)["explanation"]["listener"]) == 2


def test_markup_in_a_command_stays_text(cli):
    assert '"["' in cli("plan", "[bold]go[/bold]")[1]


def test_batch_keeps_order_and_dialogues_and_survives_bad_lines(cli, tmp_path):
    lines = [
        {"id": "a", "text": "pick up the mug", "dialogue": "d"},
        {"id": "b", "text": "turn left", "world": "warehouse", "start": [3, 4, "North"]},
        "{oops",
        {"id": "c", "text": "the red one", "dialogue": "d"},
        {"id": "d", "text": "turn left", "wrld": "flat"},
        {"id": "e", "text": "turn left", "world": "missing.yaml"},
        {"id": "f", "text": 3},
    ]
    path = tmp_path / "requests.jsonl"
    text = "\r\n\r\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    path.write_text(text, encoding="utf-8-sig")
    status, out, _ = cli("batch", path, "--physics")
    replies = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [(r["id"], r["status"]) for r in replies] == [
        ("a", "ambiguous"),
        ("b", "done"),
        (None, "error"),
        ("c", "done"),
        ("d", "error"),
        ("e", "error"),
        ("f", "error"),
    ]
    assert replies[3]["actions"][-1] == "PICK red_mug"
    assert replies[3]["physics"]["collisions"] == 0
    assert "did you mean 'world'" in replies[4]["message"]
    assert cli("batch", tmp_path / "none.jsonl")[0] == 2
