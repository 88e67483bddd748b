import json
import math

import pytest
import torch
from torch.nn.functional import one_hot

from wayword.evaluation.corpora import Split
from wayword.learning.drift.corpus import load_corpus
from wayword.learning.drift.listener import Listener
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


def test_tuning_scores_tune_sentences_that_are_not_played(tiny_sail):
    corpus = load_corpus(tiny_sail, Split.TUNE)
    assert corpus.scored and not set(corpus.scored) & {*corpus.played, *corpus.parallel}
    assert all(Split.TUNE.holds(str(example.route.paragraph)) for example in corpus.scored)


def told(game, texts):
    """The listener's loss when the tasks that read "turn left" get `texts`, and each message's gradient."""
    task = next(example.task for example in game.corpus.played if example.english == "turn left")
    english = game.corpus.english
    messages = one_hot(english.batch(texts), len(english)).float().requires_grad_()
    loss = Listener(game.policy, english).loss([task] * len(texts), messages)
    loss.backward()
    return loss.item(), messages.grad


def test_the_listener_hears_the_message_and_not_the_task_s_own_text(game):
    assert told(game, ["turn left"])[0] < 0.5 < 2 < told(game, ["turn right"])[0]
    assert math.isfinite(told(game, [""])[0])


def test_a_wrong_word_is_pulled_to_the_right_one_but_no_message_pulls_too_hard(game):
    _, gradient = told(game, ["turn right", "turn left"])
    left, right, _ = game.corpus.english.encode("left right")
    assert gradient[0, 1, left] < gradient[0, 1, right]
    wrong, understood = 2 * gradient.flatten(1).norm(dim=1)
    assert understood < wrong and 0.5 < wrong < 1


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


def test_each_method_has_its_own_defaults_and_an_option_overrides_them_all(cli, tiny_sail, tmp_path):
    call = "train drift --game routes --method s2p --method self-play --json --steps 1 --seeds 1 --workers 1"

    def rates(*options):
        _, out, _ = cli(*call.split(), "--pretraining", 15, "--data", tiny_sail, "--out", tmp_path, *options)
        return [json.loads(line)["settings"]["learning_rate"] for line in out.splitlines()]

    assert rates() == [2e-3, 1e-4]
    assert rates("--rate", 0.01) == [0.01, 0.01]


def test_the_game_needs_data(cli):
    status, _, error = cli("train", "drift", "--game", "routes")
    assert status == 2 and "--data" in error
