"""Split an utterance into sentences of lower-case words that remember where they stood."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_MARKS = r"\u0300-\u036f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e"  # accents and vowel signs, which \w omits
_APOSTROPHES = str.maketrans("´ʼ′", "'''")
_TOKEN = re.compile(
    rf"""(?P<item>(?:^|(?<=[\s,;:]))\d{{1,2}}[.)](?=\s+[^\W\d]))
    |(?P<bullet>(?:^|(?<=\s))(?:\((?:\d{{1,2}}|[a-h])\)|(?<!\()[a-h]\)))
    |(?P<smile>[:;]-?[)D](?!\w)|[\U0001f600-\U0001f644\U0001f44d\U0001f44b\U0001f44c\U0001f64f\U0001f916\U0001f642\u263a\u2764])
    |(?P<word>\{{\w+\}}|(?<![\w-])-\d+|\d+\.\d+|w/o?|->|n['’]t\b|(?:^|(?<=\w))['’](?:s|re|ll|m|d|ve)\b
        |\d+(?:st|nd|rd|th)\b|\d+|(?:(?!n['’]t\b)[^\W\d_]|[{_MARKS}])+)
    |(?P<aside>[.!?]+\))
    |(?P<stop>\.(?!\.)|[!?;\n。]+)
    |(?P<pause>[,:()—–…]|\.{{2,}}|\s-+\s|--+)
    |(?P<blank>[\s'"‘’“”`«»*_•\u200b\ufeff\ufe0f-])
    |(?P<sign>.)""",
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    word: str
    start: int
    end: int
    paused: bool = False  # whether a comma or the like comes before it
    asked: bool = False  # whether a question mark comes after it


def sentences(text: str) -> list[list[Token]]:
    text = text.translate(_APOSTROPHES)
    found: list[list[Token]] = [[]]
    paused, items = False, 0
    listed = bool(re.search(r"\b1[.)]\s.*\b2[.)]\s|^\s*1[.)]\s", text, re.DOTALL))
    for match in _TOKEN.finditer(text):
        kind, word = match.lastgroup, match.group()
        if kind == "item" and listed and int(word[:-1]) == items + 1:
            items += 1
        elif kind in ("word", "sign", "item"):
            word = word[:-1] if kind == "item" else word
            found[-1].append(Token(_folded(word), match.start(), match.start() + len(word), paused))
        elif kind == "stop" and "?" in word and found[-1]:
            found[-1][-1] = found[-1][-1]._replace(asked=True)
        paused = kind in ("pause", "aside") or (paused and kind == "blank")
        if (
            kind in ("stop", "bullet")
            or (kind == "item" and match.group()[-1] == ".")
            or (kind == "item" and listed)
        ):
            found.append([])
    return [sentence for sentence in found if sentence]


def _folded(word: str) -> str:
    return (
        word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold().replace("’", "'")
    )


@lru_cache(maxsize=2**15)
def words_of(phrase: str) -> tuple[str, ...]:
    if phrase.isascii() and phrase.replace(" ", "").isalpha():
        return tuple(phrase.lower().split())
    return tuple(token.word for sentence in sentences(phrase) for token in sentence)
