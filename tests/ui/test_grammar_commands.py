import json
from pathlib import Path

import pytest

from wayword import Robot
from wayword.grounding.registry import PREDICATES
from wayword.parser.audit import builtin_examples

EXAMPLES = Path(__file__).parents[2] / "examples/packs"


def test_the_example_packs_are_clean(cli, monkeypatch):
    monkeypatch.setenv("WAYWORD_PLUGINS", str(EXAMPLES / "nautical.py"))
    declared = set(PREDICATES)
    for name, count in ("housekeeping", 9), ("nautical", 7):
        summary = f"{EXAMPLES / name}.yaml: {count} of {count} examples pass; errors: 0, warnings: 0.\n"
        assert cli("grammar", "check", EXAMPLES / f"{name}.yaml") == (0, summary, "")
    for name in PREDICATES.keys() - declared:
        del PREDICATES[name]


def test_the_builtin_examples_parse():
    parser = Robot(physics=False).language.parser
    assert [text for text in builtin_examples() if not parser.parse_as("sentence", text)] == []


@pytest.mark.parametrize(
    ("text", "status", "finding"),
    [
        ("examples:\n- {say: go to the kitchen, same_as: go to the bed}", 2, "2: error: the example fails"),
        ("examples:\n- {say: flarg, same_as: wait}", 2, "2: error: the example 'flarg' fails"),
        ("synonyms:\n  flarg: [blorp]\n  blorp: [flarg]", 2, "2: error: a cycle"),
        ("phrases:\n- {say: blorp, means: go to the workbench}", 2, "2: error: 'workbench' is not a known"),
        (
            "phrases:\n- {say: blorp, means: flarg it}\n- {say: zz, means: go to the}",
            2,
            "3: error: cannot read",
        ),
        ("rules: |\n  %extend action: zz\n  zz: action", 2, "3: error: a cycle that reads no word"),
        ('rules: |\n  zz: "zap" np //= λa.take(a, $1)', 1, "2: warning: unreachable: no sentence uses zz"),
        (
            "phrases:\n- {say: 'pick up {x}', means: 'go to {x}'}",
            1,
            "2: warning: the built-in example 'pick up",
        ),
        ("synonyms:\n  go: [turn]", 1, "2: warning: the built-in example 'turn right twice'"),
        ("synonyms:\n  wrench: [spanner]", 0, "2: note: this world has no 'wrench'"),
    ],
)
def test_check_reports_with_file_and_line(cli, tmp_path, text, status, finding):
    (path := tmp_path / "pack.yaml").write_text(text, encoding="utf-8")
    code, out, err = cli("grammar", "check", path)
    assert code == status and f"{path}:{finding}" in out + err


def test_words_lists_the_worlds_and_the_packs(cli):
    table = json.loads(cli("grammar", "words", "--json", "--pack", EXAMPLES / "housekeeping.yaml")[1])
    assert {"nightstand", "davenport"} <= set(table["NOUN"]) and "shelve {thing}" in table["phrase"]
    assert cli("grammar", "words", "nuon")[0] == 2


def test_doable_samples_are_done(cli):
    lines = cli("grammar", "sample", "-n", 5, "--doable")[1].splitlines()
    assert [Robot(physics=False).plan(line).ok for line in lines] == [True] * 5


def test_a_tree_has_a_term_at_each_node(cli):
    (tree,) = json.loads(cli("parse", "--tree", "--json", "pick up the red mug")[1])["trees"]
    assert tree["meaning"] == "λa.take(a, ιx.red(x) ∧ mug(x))"
    assert [(part["text"], part["meaning"]) for part in tree["parts"]] == [
        ("the red mug", "ιx.red(x) ∧ mug(x)")
    ]
    assert '"red mug"  λx.red(x) ∧ mug(x)' in cli("parse", "--tree", "pick up the red mug")[1]


@pytest.mark.parametrize(
    ("text", "span", "expected"),
    [
        ("go to the flarg", [10, 15], "NOUN"),
        ("wait. pick up the", [17, 17], "ADJ"),
        ("sneak of", [6, 8], "to"),
    ],
)
def test_a_failure_shows_its_place_and_what_could_come(cli, text, span, expected):
    pack = ["--pack", EXAMPLES / "housekeeping.yaml"]
    status, out, _ = cli("parse", "--json", *pack, text)
    assert status == 1 and json.loads(out)["span"] == span and expected in json.loads(out)["expected"]
    assert cli("parse", *pack, text)[1].splitlines()[1].index("^") == 10 + span[0]
