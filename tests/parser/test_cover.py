from wayword import Robot
from wayword.logic import show


def best(text):
    [readings] = Robot("hallways", physics=False).language.read(text, guess=True)
    return show(readings[0].meaning), [token.word for token in readings[0].skipped_tokens()]


def test_unknown_words_are_skipped_and_listed():
    assert best("zqx turn vvkw qqj left") == (best("turn left")[0], ["zqx", "vvkw", "qqj"])


def test_pieces_keep_their_order():
    meaning, _ = best("turn left zqx than whose go to the easel")
    assert meaning.index("left") < meaning.index("easel")


def test_a_skipped_negation_takes_its_clause_with_it():
    meaning, skipped = best("never zqx of whose easel then turn left")
    assert "easel" not in meaning
    assert "left" in meaning
    assert skipped[0] == "never"


def test_nothing_readable_means_nothing():
    assert best("zqx vvkw") == ("λa.skip(a)", ["zqx", "vvkw"])
