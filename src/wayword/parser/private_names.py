"""Keep the names that a user's pack gives its own rules apart from the grammar's and from other packs'.

A later release may add a rule or a category of any name, and a stored pack must still mean what it did.
So where a pack defines a name that is taken, and uses it itself, its own is numbered: `outcome_2`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from typing import TYPE_CHECKING

from wayword.parser.rules import HEAD, Source, core_sources

if TYPE_CHECKING:
    from wayword.parser.pack import Pack

# Quoted words, comments, meanings and directives are matched only to be passed over.
_NAME = re.compile(r'"[^"\n]*"|(?://|#).*|%\w+|(?P<name>\w+)')


def kept_apart(packs: Sequence[Pack]) -> list[Pack]:
    """The packs, each once. The grammar and the bundled packs keep their names; so does an earlier pack."""
    if all(pack.bundled or not pack.rules for pack in packs):
        return list(dict.fromkeys(packs))
    taken = _core_names().union(*(_defined(pack.rules) for pack in packs if pack.bundled))
    apart: list[Pack] = []
    for pack in packs:
        if pack not in apart:
            apart.append(pack if pack.bundled else _renamed(pack, taken))
            taken |= _defined(apart[-1].rules)
    return apart


@lru_cache(maxsize=64)
def _renamed(pack: Pack, taken: frozenset[str]) -> Pack:
    unavailable = taken | _defined(pack.rules)
    names = {
        name: next(new for number in count(2) if (new := f"{name}_{number}") not in unavailable)
        for name in sorted(_private(pack) & taken)
    }
    if not names:
        return pack

    def respelled(text: str) -> str:
        return _NAME.sub(lambda found: names.get(found["name"], found[0]), text)

    return replace(
        pack,
        rules=tuple(source._replace(text=respelled(source.text)) for source in pack.rules),
        words=tuple(word._replace(category=respelled(word.category)) for word in pack.words),
        phrases=tuple(phrase._replace(kind=respelled(phrase.kind)) for phrase in pack.phrases),
        renamed=names,
    )


def _private(pack: Pack) -> set[str]:
    """What it defines and uses in another rule. A category counts only if the pack gives it words too."""
    filled = {word.category for word in pack.words}
    own = {name for name in _defined(pack.rules) if name in filled or not name.isupper()}
    return own.intersection(_used(pack.rules))


@cache
def _core_names() -> frozenset[str]:
    return _defined(tuple(core_sources()))


@lru_cache(maxsize=64)
def _defined(sources: tuple[Source, ...]) -> frozenset[str]:
    names = set[str]()
    for line in _lines(sources):
        if line.startswith("%declare"):
            names.update(_names_in(line))
        elif (head := HEAD.match(line)) and not line.startswith("%extend"):
            names.add(head[1])
    return frozenset(names)


def _used(sources: Sequence[Source]) -> Iterator[str]:
    """The names on the right of each rule, but for the rule's own."""
    rule = ""
    for line in _lines(sources):
        if head := HEAD.match(line):
            rule = head[1]
        if not line.startswith("%declare"):
            yield from (name for name in _names_in(line) if name != rule)


def _lines(sources: Sequence[Source]) -> Iterator[str]:
    return (line.strip() for source in sources for line in source.text.splitlines())


def _names_in(line: str) -> Iterator[str]:
    return filter(None, _NAME.findall(line))
