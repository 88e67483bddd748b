import json

import pytest

from wayword.evaluation.corpora import Split
from wayword.learning.translation.mandarin import leave_out

SENTENCES = [("在灯左转", "Turn left at the lamp"), ("往前走到走廊的尽头", "walk to the end of the hall")]


@pytest.fixture
def data(tmp_path):
    (tmp_path / "sail").mkdir()
    for side, name in enumerate(["SingleSentence_Mandarin", "SingleSentence"]):
        examples = "".join(
            f'<example id="{number}-{index}" map="{"Grid" if number < 10 else "Jelly"}">'
            f"<instruction>{pair[side]}</instruction><path>[(0, 0, 0)]</path></example>"
            for number in range(30)
            for index, pair in enumerate(SENTENCES)
        )
        (tmp_path / f"sail/{name}.xml").write_text(f"<examples>{examples}</examples>", encoding="utf-8")
    return tmp_path


def test_training_has_neither_the_left_out_map_nor_the_aside_split(data):
    fold = leave_out(data, "grid")
    assert len(fold.training) == 2 * sum(Split.TUNE.holds(str(number)) for number in range(10, 30)) < 40
    assert len(fold.tune) + len(fold.aside) == 20


def test_the_command_trains_resumes_and_reports(cli, data):
    call = "train", "translator", "--data", data, "--out", data / "run", "--json"
    assert cli(*call, "--steps", 1)[0] == 0
    status, out, _ = cli(*call, "--steps", 20, "--resume", "--ablation")
    scores = json.loads(out)
    assert status == 0 and list(scores) == ["attention", "no-attention"]
    assert list(scores["attention"]) == ["aside", "tune", "1-7 characters", "8-14 characters"]
    assert scores["attention"]["aside"]["bleu"] == pytest.approx(100)
    assert ">廊<" in (data / "run/attention-long.svg").read_text(encoding="utf-8")


def test_a_wrong_map_is_explained(cli, data):
    status, _, error = cli("train", "translator", "--data", data, "--leave-out", "jely")
    assert status == 2 and "did you mean 'jelly'?" in error
