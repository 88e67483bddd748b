"""What is checked whenever a user's pack is loaded. `wayword grammar check` goes further."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wayword.errors import InputError, suggestion
from wayword.parser.rules import Rule
from wayword.parser.typecheck import CATEGORIES

if TYPE_CHECKING:
    from wayword.parser.parser import Parser

_MOST_FAULTS = 20  # faults in phrases that are looked for


class BrokenPack(InputError):
    """It reads as the first of its `faults`."""

    faults: Sequence[InputError] = ()


def check_packs(parser: Parser) -> None:
    """Raises BrokenPack if a meaning cannot be read, or has the wrong type."""
    faults = _type_faults(parser) or _phrase_faults(parser)
    if faults := list({str(fault): fault for fault in faults}.values()):
        broken = BrokenPack(faults[0].source, faults[0].line, faults[0].cause)
        broken.faults = faults
        raise broken


def _type_faults(parser: Parser) -> list[InputError]:
    words, rules = _users_words(parser), _users_rules(parser)
    if not words and not rules:
        return []
    categories = {part for rule in parser.rules for part in rule.parts if part.isupper()} | {*CATEGORIES}
    faults = [
        InputError(
            x.file, x.line, f"no rule uses the category {x.symbol}; {suggestion(x.symbol, categories)}"
        )
        for x in words
        if x.symbol not in categories
    ]
    return faults + parser.types.faults([*words, *rules])


def _phrase_faults(parser: Parser) -> list[InputError]:
    faults: list[InputError] = []
    for phrase in parser.phrases.phrases:
        try:
            parser.phrases.rules_of(phrase)
        except InputError as fault:
            faults.append(fault)
        if len(faults) == _MOST_FAULTS:
            break
    return faults


def _users_rules(parser: Parser) -> list[Rule]:
    files = {source.file for pack in parser.packs if not pack.bundled for source in pack.rules}
    return [rule for rule in parser.rules if rule.file in files]


def _users_words(parser: Parser) -> list[Rule]:
    words = (word for pack in parser.packs if not pack.bundled for word in pack.words)
    return [Rule(word.category, (), word.formula, word.weight, "", word.file, word.line) for word in words]
