"""Type-check the meanings of rules and words, so that a mistake is found when its pack is loaded."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from wayword.errors import InputError
from wayword.logic import LogicError, Type, infer, read_type
from wayword.parser.rules import Rule, has_meaning
from wayword.parser.spelling import similar

PROPERTY, ACT = read_type("<e,t>"), read_type("act")
CATEGORIES: dict[str, Type] = {
    **dict.fromkeys(["NOUN", "NOUNS", "ROOM", "ADJ", "FEATURE", "RANK", "WAY"], PROPERTY),
    **dict.fromkeys(["NUMBER", "DECIMAL", "ORDINAL", "TIMES"], "n"),
    **dict.fromkeys(["SIDE", "COMPASS", "SPATIAL"], "dir"),
    "SLOT": "e",
}


@dataclass
class Types:
    """The type of each constant, and of each symbol of the grammar."""

    constants: dict[str, Type]
    symbols: dict[str, Type] = field(default_factory=CATEGORIES.copy)

    @classmethod
    def of_grammar(cls, rules: Sequence[Rule], declared: Mapping[str, Type], trusted: Iterable[str]) -> Types:
        """Any other name in a `trusted` meaning is a word that is true of some things, such as `mug`."""
        words = {name for formula in trusted for name in re.findall(r"\w+", formula)}
        types = cls({**dict.fromkeys(words - {*"abcxyz"}, PROPERTY), **declared})
        types.learn(rules)
        return types

    def learn(self, rules: Sequence[Rule]) -> None:
        """A symbol has the type of its first rule that has one."""
        while True:
            known = len(self.symbols)
            for rule in rules:
                if rule.symbol not in self.symbols and self._is_ready(rule) and not self.fault(rule):
                    self.symbols[rule.symbol] = self.of(rule)
            if len(self.symbols) == known:
                return

    def faults(self, rules: Iterable[Rule]) -> list[InputError]:
        return [fault for rule in rules if self._is_ready(rule) and (fault := self.fault(rule))]

    def fault(self, rule: Rule) -> InputError | None:
        try:
            self.of(rule)
        except InputError as error:
            return error
        return None

    def of(self, rule: Rule) -> Type:
        """Raises InputError. A name in quotes need not be declared: it is a word of some world."""
        assert rule.meaning is not None
        parts = {f"${n}": self.symbols[part] for n, part in enumerate(filter(has_meaning, rule.parts), 1)}
        words = dict.fromkeys(re.findall(r'"([^"$]+)"', rule.formula or ""), PROPERTY)
        known = ChainMap(parts, self.constants, words)
        try:
            return infer(
                rule.meaning,
                lambda name: known.get(name) or self._undeclared(name),
                self.symbols.get(rule.symbol),
            )
        except LogicError as error:
            raise InputError(rule.file, rule.line, f"in {rule.formula}: {error}") from None

    def _undeclared(self, name: str) -> NoReturn:
        if name[0] == "$":
            raise LogicError(f"there is no part {name}")
        close = similar(name, list(self.constants))
        hint = f"did you mean {close[0]!r}? Or " if close else ""
        raise LogicError(
            f"{str(name)!r} is not declared; {hint}load the plugin"
            " that declares it, or, if it is a word of another world, list it under `nouns` or `adjectives`"
        )

    def _is_ready(self, rule: Rule) -> bool:
        return rule.formula is not None and all(p in self.symbols for p in rule.parts if has_meaning(p))
