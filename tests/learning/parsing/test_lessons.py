from random import Random

import pytest

from wayword import Robot
from wayword.evaluation import commands
from wayword.evaluation.corpora import Command, Split
from wayword.learning.parsing import idioms
from wayword.learning.parsing.cases import corpora
from wayword.learning.parsing.labelling import labelled
from wayword.robot.paraphrase import paraphrase


@pytest.mark.parametrize("phrase", ["errand", "question", "round"])
def test_each_idiom_has_a_meaning_that_the_robot_can_say(phrase):
    language, random = Robot("flat", physics=False).language, Random(0)
    for said, plain in (idioms.draw(phrase, random) for _ in range(100)):
        assert not set(said + plain) & set("{}()<>|")
        assert paraphrase(language.parser, language.read(plain)[0][0].meaning), plain


def cases(tiny_sail, tmp_path, corpus, rows):
    (tmp_path / "sail").symlink_to(tiny_sail / "sail")
    (tmp_path / f"{corpus}.csv").write_text("\n".join(["text,ltl,pattern", *map(",".join, rows)]))
    return corpora(tmp_path, Split.ALL)[corpus]


def wordings(found):
    return [paraphrase(case.parser, meaning) for case, meaning in labelled(found)]


def test_a_temporal_sentence_gets_the_plain_term_of_its_formula(tiny_sail, tmp_path):
    rows = [
        ("b is zonk till a is zinked", "U ! b a", "past_avoidance"),
        ("zonk a twice", "F & a U a & ! a U ! a F a", "lower_restricted_avoidance"),
        ("zonk a", "G ! b", "global_avoidance"),
    ]
    assert wordings(cases(tiny_sail, tmp_path, "temporal", rows)) == [
        "avoid the office until you reach the kitchen",
        "go to the kitchen at least twice",
    ]


def test_a_sentence_that_the_grammar_misses_borrows_a_term(tiny_sail, tmp_path):
    plain = "go to the green room through the blue room"
    rows = [(text, "F & B F C", "") for text in (plain, "zonk the green room zink the blue room")]
    assert wordings(cases(tiny_sail, tmp_path, "cleanup", rows)) == [plain, plain]


@pytest.mark.parametrize(
    ("corpus", "row", "right"),
    [
        ("cleanup", ("head for the green room via the blue room", "F & B F C", ""), True),
        ("cleanup", ("head for the green room", "F & B F C", ""), False),
        ("temporal", ("stay out of a", "G ! a", "global_avoidance"), True),
        ("temporal", ("stay out of b", "G ! a", "global_avoidance"), False),
    ],
)
def test_a_case_is_judged_as_in_the_evaluation(tiny_sail, tmp_path, corpus, row, right):
    [case] = cases(tiny_sail, tmp_path, corpus, [row])
    assert case.is_right(case.robot().plan(case.text)) == right
    assert getattr(commands, corpus)(False, Command(*row)).right == right
