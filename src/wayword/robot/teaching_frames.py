"""Find the frame of a lesson, such as "when I say X I mean Y", in a sentence. The frames are data."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product, takewhile
from pathlib import Path
from typing import NamedTuple

from wayword.documents import read_document
from wayword.parser import Token, sentences
from wayword.parser.tokens import words_of

# A straight single quote opens and closes only at the edge of a word, unlike an apostrophe.
_QUOTED = re.compile(
    r"""["“”„«»‹›「『]+[^"“”„«»‹›「」『』]+["“”«»‹›」』]+|(?<!\w)['‘’‚`*]+\S(?:.*?\S)??['‘’`*]+(?!\w)""",
    re.DOTALL,
)
_GLUE = "\x1f"  # joins quoted words, so that a frame sees them as one


class Piece(NamedTuple):
    """A word, or all the words of one quotation."""

    tokens: tuple[Token, ...]
    quoted: bool


class Side(NamedTuple):
    """What is taught, or what it means."""

    pieces: tuple[Piece, ...]

    @property
    def tokens(self) -> list[Token]:
        return [token for piece in self.pieces for token in piece.tokens]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens)

    @property
    def quoted(self) -> bool:
        return any(piece.quoted for piece in self.pieces)


class Match(NamedTuple):
    group: str  # of frames, as in teaching.yaml
    firm: bool  # whether it followed an opening such as "from now on"
    splits: list[tuple[Side, Side]]  # the new and the old; several if the frame has no word between them


@dataclass(frozen=True)
class Frames:
    """The contents of teaching.yaml. Its frames are regular expressions over a `_line` of pieces."""

    patterns: dict[str, list[str]]  # by group; compiled on first use
    edges: dict[str, str]  # what may come before and after any frame
    lists: dict[str, list[tuple[str, ...]]]

    def begins(self, words: Sequence[str], listed: str) -> bool:
        return any(tuple(words[: len(start)]) == start for start in self.lists[listed])

    def holds(self, words: Sequence[str], listed: str) -> bool:
        said = f" {' '.join(words)} "
        return any(f" {' '.join(entry)} " in said for entry in self.lists[listed])

    def without(self, side: Side, listed: str) -> Side:
        """The side, less all of the listed words that it begins with outside quotes."""
        bare = tuple(piece.tokens[0].word for piece in takewhile(lambda x: not x.quoted, side.pieces[:-1]))
        length = max((len(start) for start in self.lists[listed] if bare[: len(start)] == start), default=0)
        return self.without(Side(side.pieces[length:]), listed) if length else side

    def matches(self, pieces: Sequence[Piece], groups: Collection[str]) -> Iterator[Match]:
        """First with the opening and the closing left out of the frame, then with them in it."""
        line = _line(pieces)
        opening = re.match(self._opening, line)
        assert opening
        closing = re.search(rf"(?<= )(?:{self.edges['closings']})*$", line)
        assert closing
        for start, end in dict.fromkeys(product([opening.end(), 0], [closing.start(), len(line)])):
            for group in groups:
                for pattern in self.patterns[group]:
                    if found := re.compile(pattern).fullmatch(line, start, end):
                        yield Match(group, bool(start and opening["firm"]), list(_splits(found, pieces)))

    def is_only_edges(self, pieces: Sequence[Piece]) -> bool:
        """Whether a sentence, such as "let me teach you a word", only opens or closes a lesson."""
        return bool(re.fullmatch(f"{self._opening}(?:{self.edges['closings']})*", _line(pieces)))

    @cached_property
    def _opening(self) -> str:
        return f"(?:(?P<firm>{self.edges['firm openings']})|{self.edges['openings']})*"


@cache
def frames() -> Frames:
    fields = read_document(Path(__file__).with_name("teaching.yaml")).entries()
    parts = {name: node.text() for name, node in fields["parts"].entries().items()}
    return Frames(
        {
            group: [_regex(frame.text(), parts) for frame in node.items()]
            for group, node in fields["frames"].entries().items()
        },
        {key: _regex(fields[key].text(), parts) for key in ("openings", "firm openings", "closings")},
        {
            key: [words_of(item.text()) for item in node.items()]
            for key, node in fields.items()
            if isinstance(node.value, list)
        },
    )


def _line(pieces: Sequence[Piece]) -> str:
    """A space after each piece. A quotation ends in glue, so that no word of a frame can match it."""
    return "".join(
        _GLUE.join(x.word for x in piece.tokens) + (_GLUE + " " if piece.quoted else " ") for piece in pieces
    )


def _regex(frame: str, parts: dict[str, str]) -> str:
    signs = {"(": "(?:", "[": "(?:", "]": ")?", ")": ")", "|": "|"}
    signs |= {f"{{{side}}}": rf"(?P<{side}>(?:[^ ]+ )+?)" for side in ("new", "old")}
    spelled = re.sub(r"[A-Z]{2,}", lambda name: parts[name[0]], frame)
    return "".join(
        signs.get(item) or "".join(f"{re.escape(word)} " for word in words_of(item))
        for item in re.findall(r"[][()|]|[^][()|\s]+", spelled)
    )


def _splits(found: re.Match[str], pieces: Sequence[Piece]) -> Iterator[tuple[Side, Side]]:
    def bounds(side: str) -> list[int]:
        return [found.string.count(" ", 0, offset) for offset in found.span(side)]

    def between(start: int, end: int) -> Side:
        return Side(tuple(pieces[start:end]))

    new, old = bounds("new"), bounds("old") if "old" in found.re.groupindex else [0, 0]
    if new[1] == old[0]:
        yield from ((between(new[0], cut), between(cut, old[1])) for cut in range(new[0] + 1, old[1]))
    elif old[1] == new[0] and old[1]:
        yield from ((between(cut, new[1]), between(old[0], cut)) for cut in range(old[0] + 1, new[1]))
    else:
        yield between(*new), between(*old)


def statements(text: str) -> list[list[Piece]]:
    """The sentences of an utterance. A full stop within quotes, or before "then", does not end one."""
    spans = [match.span() for match in _QUOTED.finditer(text)]
    found: list[list[Piece]] = []
    last = None
    for sentence in sentences(text):
        goes_on = frames().begins([token.word for token in sentence], "continuations")
        for index, token in enumerate(sentence):
            span = next((span for span in spans if span[0] <= token.start < span[1]), None)
            if span and span == last:
                found[-1][-1] = Piece((*found[-1][-1].tokens, token), True)
                continue
            stopped_in_quotes = last and not re.search(r"[.!?;\n]", text[last[1] : token.start])
            continues = index > 0 or goes_on or (stopped_in_quotes and not text[token.start].isupper())
            if not found or not continues:
                found.append([])
            found[-1].append(Piece((token,), bool(span)))
            last = span
    return found
