"""Type-check the meanings of rules and words, so that a mistake is found when its pack is loaded."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from wayword.errors import InputError
from wayword.logic import LogicError, Type, constants, infer, read_type
from wayword.parser.rules import Rule, has_meaning
from wayword.parser.spelling import similar

PROPERTY, ACT = read_type("<e,t>"), read_type("act")
CATEGORIES: dict[str, Type] = {
    **dict.fromkeys(["NOUN", "NOUNS", "ADJ", "RANK", "WAY"], PROPERTY),
    **dict.fromkeys(["NUMBER", "ORDINAL", "TIMES"], "n"),
    **dict.fromkeys(["SIDE", "COMPASS", "SPATIAL"], "dir"),
    "SLOT": "e",
}


@dataclass
class Types:
    """The type of each constant, and of each symbol of the grammar."""

    constants: Mapping[str, Type]
    symbols: dict[str, Type] = field(default_factory=CATEGORIES.copy)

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
        """A constant that nobody declared is taken for a word of some world, unless it looks like a typo."""
        assert rule.meaning is not None
        parts = {f"${n}": self.symbols[part] for n, part in enumerate(filter(has_meaning, rule.parts), 1)}
        strangers = self.strangers(rule)
        try:
            for name in strangers:
                if name[0] == "$":
                    raise LogicError(f"there is no part {name}")
                if len(name) > 3 and (close := similar(name, list(self.constants))) and rule.parts:
                    raise LogicError(f"did you mean {close[0]!r}?")
            return infer(
                rule.meaning,
                lambda name: parts.get(name) or self.constants.get(name, PROPERTY),
                self.symbols.get(rule.symbol),
            )
        except LogicError as error:
            unknown = f"{strangers[0]!r} is not declared: " if strangers and strangers[0][0] != "$" else ""
            raise InputError(rule.file, rule.line, f"in {rule.formula}: {unknown}{error}") from None

    def strangers(self, rule: Rule) -> list[str]:
        """The constants of a rule's meaning that are not declared."""
        parts = {f"${n + 1}" for n in range(sum(map(has_meaning, rule.parts)))}
        names = dict.fromkeys(map(str, constants(rule.meaning))) if rule.meaning is not None else {}
        return [
            name
            for name in names
            if name not in self.constants
            and name not in parts
            and name not in "λιε∃∀∧∨→¬"
            and not name.isdecimal()
        ]

    def _is_ready(self, rule: Rule) -> bool:
        return rule.formula is not None and all(p in self.symbols for p in rule.parts if has_meaning(p))
