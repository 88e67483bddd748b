import json

import pytest
import torch

from wayword.learning.drift import lewis
from wayword.learning.drift.game import Pair
from wayword.learning.drift.lewis import LewisGame, true_messages
from wayword.learning.drift.methods import Imitation, Reading, Settings
from wayword.learning.drift.trainer import fine_tune


@pytest.fixture
def game():
    torch.manual_seed(0)
    return LewisGame()


def objects(one_hot):
    return set(map(tuple, one_hot.argmax(1).T.tolist()))


def test_scored_objects_are_never_trained_on(game):
    taught, played, imitated, held_out = map(
        objects, (game.taught, game.played, game.imitated, game.held_out)
    )
    assert list(map(len, (taught, played, imitated, held_out))) == [10, 30, 530, 2585]
    assert played <= imitated and len(taught | imitated | held_out) == 5**5


def test_a_private_code_scores_on_the_task_alone(game):
    def decode(messages):
        return messages.unflatten(1, (5, 5)).sum(1)

    private = Pair(lambda things: true_messages(things.roll(1, 1)), lambda words: decode(words).roll(-1, 1))
    assert game.scores(Pair(true_messages, decode)) == {"task": 1, "language": 1}
    assert game.scores(private) == {"task": 1, "language": 0}
    assert game.speech(private).word_use.shares[0][:3] == [0, 1, 0]


def test_sil_improves_on_pretraining(game):
    _, curve = fine_tune(game, game.pretrained(), Settings(steps=2000))
    assert 0.6 < curve[0]["language"] < 0.72
    assert min(curve[2000].values()) > 0.85


@pytest.mark.parametrize("reading", Reading)
def test_only_the_argmax_teaches_a_copy_of_the_teacher_anything(reading, monkeypatch):
    monkeypatch.setattr(lewis, "PRETRAINING_STEPS", 1)
    torch.manual_seed(0)
    game = LewisGame(reading)
    pair, pulls = game.pretrained(), {}
    for imitation in Imitation:
        with torch.no_grad():
            lesson = game.lesson(pair, imitation)
        pulls[imitation] = min(g.norm() for g in torch.autograd.grad(lesson(pair), pair.parameters()))
    assert pulls[Imitation.DISTRIBUTION] < 1e-5 < 0.01 < pulls[Imitation.ARGMAX]


def test_the_command_sweeps(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(lewis, "PRETRAINING_STEPS", 20)
    call = *"train drift --json --steps 20 --seeds 2 --workers 1 --k2 5 --out".split(), tmp_path  # noqa: SIM905
    status, out, _ = cli(*call, "--method", "sil", "--method", "s2p", "--k1", 10, "--k1", 20)
    lines = [json.loads(line) for line in out.splitlines()]
    assert status == 0 and [line["settings"]["method"] for line in lines] == ["sil", "sil", "s2p"]
    assert lines[0]["pretrained"] == lines[2]["pretrained"] and lines[0]["deviation"]["task"] > 0
    trials = json.loads((tmp_path / "results.json").read_text())["results"][0]["trials"]
    assert lines[0]["language"] == pytest.approx(sum(t["curve"]["20"]["language"] for t in trials) / 2)
    assert sorted(path.stem for path in tmp_path.iterdir()) == [
        "curves",
        "messages",
        "results",
        "sweep",
        "words",
    ]
