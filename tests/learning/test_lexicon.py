import json
from pathlib import Path

import pytest

from wayword import Robot
from wayword.learning.lexicon import induce
from wayword.learning.lexicon_demos import Demo
from wayword.parser.pack import load_pack
from wayword.world import load_world

DEMOS = Path(__file__).parents[2] / "examples/packs/demonstrations.jsonl"


def test_words_are_learned_and_written_as_a_pack(cli, tmp_path):
    out = tmp_path / "learned.yaml"
    assert cli("train", "lexicon", DEMOS, "--out", out)[0] == 0
    learned = {synonym.say: synonym.means for synonym in load_pack(out).synonyms}
    assert learned == {"tome": "book", "mosey": "go", "larboard": "left", "crimson": "red", "purloin": "take"}
    assert "# explains 2 of 2 demonstrations" in out.read_text()
    assert Robot(physics=False, packs=[out]).plan("purloin the crimson mug").actions[-1] == "PICK red_mug"
    assert cli("train", "lexicon", DEMOS, "--out", out)[0] == 2  # a pack may have been edited since


def test_a_word_that_the_demonstrations_contradict_is_not_kept():
    flat = load_world("flat")
    shown = [["LEFT"], ["RIGHT"], ["LEFT", "LEFT"]]
    (entry,) = induce([Demo.of("turn widdershins", actions, flat) for actions in shown])
    assert (entry.word, entry.means, entry.tried) == ("widdershins", "", 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"text": "zoom"}, "missing required field `actions`"),
        ({"txt": "zoom", "actions": []}, "did you mean 'text'"),
        ({"text": "zoom", "actions": ["DROP"]}, "cannot DROP"),
        ({"text": "zoom", "actions": [], "start": [0, 0, "north"]}, "wall"),
    ],
)
def test_a_bad_demonstration_is_located(cli, tmp_path, line, cause):
    (path := tmp_path / "demos.jsonl").write_text(f"\n{json.dumps(line)}\n")
    status, _, err = cli("train", "lexicon", path)
    assert status == 2 and err.startswith(f"wayword: {path}:2: ") and cause in err
