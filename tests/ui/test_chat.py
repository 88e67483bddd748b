import io
import json
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from wayword import Robot
from wayword.ui.chat import Chat, prompted


@pytest.fixture
def chat(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def talk(lines, *options):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        return cli("chat", "--no-physics", *options)

    return talk


def test_piped_lines_get_plain_replies(chat):
    out = "plan      LEFT\ndone      I turned left (1 action).\n"
    assert chat(["turn left", "", "/quit", "turn right"]) == (0, out, "")


def test_json_has_a_line_for_each_turn(chat):
    replies = [
        json.loads(line) for line in chat(["get the mug", "the red one", "/sav"], "--json")[1].splitlines()
    ]
    assert [reply["status"] for reply in replies] == ["ambiguous", "done", "error"]
    assert replies[1]["actions"][-1] == "PICK red_mug"


@pytest.mark.parametrize(
    ("last", "options"), [("/save a.yaml", []), ("save to a.yaml", []), ("", ["--save", "a.yaml"])]
)
def test_what_was_taught_is_saved_on_request(chat, last, options):
    assert chat(['"jig" means turn left', "call the red mug Rufus", last], *options)[0] == 0
    assert Robot(physics=False, packs=["a.yaml"]).plan("jig, then get Rufus").actions[-1] == "PICK red_mug"


def test_a_failed_save_keeps_the_lessons_and_sets_the_status(chat, tmp_path):
    assert chat(['"jig" means turn left', "/save nowhere/a.yaml"])[0] == 2
    assert chat(['"jig" means turn left', "/save nowhere/a.yaml", "/save"])[0] == 0
    assert "jig" in (tmp_path / "taught.yaml").read_text()


def test_the_prompt_has_history_words_and_a_live_map(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_path", lambda name: tmp_path)
    monkeypatch.setenv("LINES", "50")
    session = Chat(Robot(physics=False))
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        lines = prompted(session)
        keys.send_text('"jig" means turn left\r')
        session.hear(next(lines))
        keys.send_text("jig\r")
        session.hear(next(lines))
    assert session.live and "facing south" in session.map().plain
    assert {"nightstand", "living room", "jig"} <= set(session.words())
    assert "+jig\n" in (tmp_path / "chat_history").read_text()
