import pytest

from wayword.parser import sentences


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t GO!!! Stop", [["do", "n't", "go"], ["stop"]]),
        ("1. get it 2) drop it", [["get", "it"], ["drop", "it"]]),
        ("a) get it b) drop it", [["get", "it"], ["drop", "it"]]),
        ("go forward 2. Turn", [["go", "forward", "2"], ["turn"]]),
        ("go -3 or 1.5 steps", [["go", "-3", "or", "1.5", "steps"]]),
        ("the cafe\u0301 :)", [["the", "café"]]),
        ("go (not there!) home", [["go", "not", "there", "home"]]),
        ("🚫 go", [["🚫", "go"]]),
    ],
)
def test_sentences(text, words):
    assert [[token.word for token in sentence] for sentence in sentences(text)] == words


def test_tokens_know_their_place_and_the_comma_before_them():
    (tokens,) = sentences("left,  right")
    assert [(token.start, token.end, token.paused) for token in tokens] == [(0, 4, False), (7, 12, True)]
