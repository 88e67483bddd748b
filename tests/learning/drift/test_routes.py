import json

import pytest
import torch

from wayword.evaluation.corpora import Split
from wayword.learning.drift.methods import Imitation
from wayword.learning.drift.routes import RoutesGame


@pytest.fixture
def game(tiny_sail):
    torch.manual_seed(0)
    return RoutesGame(tiny_sail, pretraining=30)


def test_scored_sentences_are_never_played(game):
    played, scored = ({x.route.paragraph for x in part} for part in (game.corpus.played, game.corpus.scored))
    assert set(game.corpus.parallel) < set(game.corpus.played)
    assert all(Split.TUNE.holds(str(number)) for number in played)
    assert scored and not any(Split.TUNE.holds(str(number)) for number in scored)


def test_the_task_s_gradient_reaches_the_sender_and_not_the_policy(game):
    pair = game.pretrained()
    game.task_loss(pair).backward()
    assert pair.sender.source_embedding.weight.grad.abs().sum() > 0
    assert all(parameter.grad is None for parameter in pair.receiver.parameters())


def test_a_sender_that_speaks_english_scores_as_english(game):
    scores = game.scores(game.pretrained())
    assert (scores["task"], scores["language"], scores["grammar"]) == pytest.approx((1, 1, 1))
    assert 0.4 < scores["likelihood"] < 1


@pytest.mark.parametrize("imitation", Imitation)
def test_a_teacher_fits_its_own_lesson_better_than_a_blank_student(game, imitation):
    teacher, blank = game.pretrained(), game.pretrained()
    torch.nn.init.zeros_(blank.sender.readout.weight)
    lesson = game.lesson(teacher, imitation)
    assert lesson(teacher) < lesson(blank) / 2


def test_the_command_gives_three_language_scores(cli, tiny_sail, tmp_path):
    call = "train drift --game routes --method ssil --json --steps 2 --k2 1 --seeds 1 --pretraining 15"
    status, out, _ = cli(*call.split(), "--data", tiny_sail, "--out", tmp_path)
    assert status == 0 and list(json.loads(out)["pretrained"]) == [
        "task",
        "language",
        "likelihood",
        "grammar",
    ]
    assert "before: turn left" in (tmp_path / "messages.txt").read_text(encoding="utf-8")


def test_the_game_needs_data(cli):
    status, _, error = cli("train", "drift", "--game", "routes")
    assert status == 2 and "--data" in error
