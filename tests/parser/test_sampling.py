import random
import runpy
from pathlib import Path

import pytest

from wayword import Robot
from wayword.parser import sentences
from wayword.parser.sampling import sample, strict_rules

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def parser():
    return Robot(physics=False).language.parser


def test_samples_are_seeded_distinct_and_accepted(parser):
    drawn = sample(parser, 40, seed=3)
    assert drawn == sample(parser, 40, seed=3) != sample(parser, 40, seed=4)
    assert len({text for text, _ in drawn}) == 40
    assert all(parser.parse(sentences(text)[0])[0].meaning == meaning for text, meaning in drawn)


def test_a_packs_phrases_are_sampled():
    parser = Robot(physics=False, packs=[ROOT / "examples/packs/housekeeping.yaml"]).language.parser
    assert any(text.startswith("shelve ") for text, _ in sample(parser, 30, symbol="handling"))


def test_a_small_rule_runs_out(parser):
    assert {"once", "twice"} <= {text for text, _ in sample(parser, 100, symbol="TIMES")}


def test_larks_earley_parser_accepts_the_same_sentences(parser):
    peers = runpy.run_path(str(ROOT / "benchmarks/parsing.py"))
    rules, chance, verdicts = strict_rules(parser), random.Random(0), []
    chart = peers["chart_recogniser"](rules)
    for text, _ in sample(parser, 12, longest=7):
        words = peers["terminals"](parser, text)
        # Lark is slow on the whole grammar, so it gets the rules that these words could complete.
        earley = peers["lark_recogniser"](completable(rules, words))
        assert chart(words) and earley(words)
        for spoiled in chance.sample(words, len(words)), words[1:] or words, words[:-1] or words:
            verdicts.append(chart(spoiled))
            assert earley(spoiled) == verdicts[-1], spoiled
    assert set(verdicts) == {True, False}


def completable(rules, words):
    made = set(words)
    while more := {rule.symbol for rule in rules if made.issuperset(rule.parts)} - made:
        made |= more
    return [rule for rule in rules if made.issuperset(rule.parts)]
