"""Read `.lark` files into plain rules, each with the meaning that stands beside it.

    clause: "go" "to" np    //= λa.move(a) ∧ to(a, $1)  @-0.5

Lark reads the notation and expands `?`, `|` and brackets. `$1` is the first symbol that is neither
quoted nor starts with an underscore, and `@` gives the rule a weight. `loose` after that keeps the
rule for route directions and --guess, where people write in fragments. `","` needs a comma there.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import platformdirs

from wayword.errors import InputError
from wayword.files import write_text
from wayword.logic import LogicError, Term, read
from wayword.parser.tokens import words_of

LOOSE = " (loose)"
PAUSE = '","'
HEAD = re.compile(r"\s*(?:%extend\s+)?(\w+)\s*:")  # how a rule begins

_EXPANSIONS = 2_000  # the most that one line may have
_LINE = re.compile(
    r"(?P<lark>.*?)(?://=\s*(?P<meaning>.*?)\s*(?:@(?P<weight>[-+]?\d*\.?\d+))?\s*(?P<loose>\bloose)?\s*)?"
)


class Source(NamedTuple):
    """Lark text, and the file and line where it begins."""

    text: str
    file: str
    line: int = 1


@dataclass(frozen=True, eq=False)
class Rule:
    symbol: str
    parts: tuple[str, ...]  # a word is in quotes, a category of words in capitals
    formula: str | None  # its meaning, as written
    weight: float = 0.0
    feature: str = ""  # the same for all the expansions of one line
    file: str = ""
    line: int = 0

    @cached_property
    def meaning(self) -> Term | None:
        try:
            return None if self.formula is None else read(self.formula)
        except LogicError as error:
            raise InputError(self.file, self.line, str(error)) from None


def quoted(word: str) -> str:
    return f'"{word}"'


def has_meaning(symbol: str) -> bool:
    return symbol[0] not in '"_'


def core_sources() -> list[Source]:
    paths = sorted(Path(__file__).with_name("grammar").glob("*.lark"))
    return [Source(path.read_text(encoding="utf-8"), path.name) for path in paths]


@cache
def compile_rules(sources: tuple[Source, ...]) -> tuple[Rule, ...]:
    """Lark takes longer than all the rest of a cold start, so its result is kept in the user's cache."""
    digest = hashlib.sha256(repr(sources).encode() + Path(__file__).read_bytes()).hexdigest()[:24]
    kept = platformdirs.user_cache_path("wayword") / "grammars" / f"{digest}.json"
    with suppress(OSError, ValueError, TypeError):
        return tuple(Rule(row[0], tuple(row[1]), *row[2:]) for row in json.loads(kept.read_bytes()))
    rules = tuple(_compiled(sources))
    with suppress(OSError, InputError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        write_text(kept, json.dumps([list(vars(rule).values()) for rule in rules]))
    return rules


class _Line(NamedTuple):
    file: str
    number: int
    text: str


def _compiled(sources: Sequence[Source]) -> Iterator[Rule]:
    from lark.exceptions import GrammarError, UnexpectedInput
    from lark.load_grammar import load_grammar

    lines = [_Line(s.file, s.line + n, text) for s in sources for n, text in enumerate(s.text.splitlines())]
    lark, written = _for_lark(lines)
    symbols = list(dict.fromkeys(rule.symbol for rule in written.values()))
    try:
        grammar, _ = load_grammar(lark, "", [], True)  # type: ignore[no-untyped-call]
        terminals, expansions, _ = grammar.compile(symbols, set())
    except GrammarError as error:
        raise _located(str(error), lines) from None
    except UnexpectedInput as error:
        file, number, _ = lines[min(error.line, len(lines)) - 1]
        raise InputError(file, number, "this is not valid Lark notation; is a bracket left open?") from None
    spelled = {t.name: [quoted(word) for word in words_of(t.pattern.value)] or [PAUSE] for t in terminals}
    for expansion in expansions:
        symbol = str(expansion.origin.name)
        parts = tuple(x for part in expansion.expansion for x in spelled.get(part.name, [str(part.name)]))
        rule = written.get(expansion.alias or symbol) or Rule(symbol, (), None)  # Lark's own, for * and +
        yield _checked(replace(rule, parts=parts))


def _for_lark(lines: Sequence[_Line]) -> tuple[str, dict[str, Rule]]:
    """The text for Lark to read, and what it must not see: each line's meaning, weight and place.

    These are rules that still lack their parts. Each is filed under an alias that its line is given, and
    that Lark hands back with every expansion. Under a symbol itself is a rule with no meaning.
    """
    texts, written, symbol = [], dict[str, Rule](), ""
    for index, (file, number, line) in enumerate(lines):
        match = _LINE.fullmatch(line)
        assert match
        text = re.sub(r'("[^"]*")|//.*', r"\1", match["lark"]).rstrip()
        if problem := _unsupported(text):
            raise InputError(file, number, problem)
        if head := HEAD.match(text):
            symbol = head[1]
            written.setdefault(symbol, Rule(symbol, (), None, file=file, line=number))
        if symbol and has_meaning(symbol) and (begins := head or re.match(r"\s*\|", text)):
            feature = f"{symbol}: {' '.join(text[begins.end() :].split())}{LOOSE if match['loose'] else ''}"
            formula, weight = match["meaning"] or "$1", float(match["weight"] or 0)
            written[alias := f"line__{index}"] = Rule(symbol, (), formula, weight, feature, file, number)
            text += f" -> {alias}"
        # Without the space, Lark would name the word "side" SIDE, and confuse it with that category.
        texts.append(re.sub(r'"([^"]*)"', r'"\1 "', text))
    return "\n".join(texts) + "\n", written


def _unsupported(lark: str) -> str | None:
    """Lark's notation is for characters; here a terminal is a word, and a category comes from a pack."""
    bare = re.sub(r'"[^"]*"', "w", lark).strip()
    if bare.startswith("%") and not bare.startswith(("%extend", "%declare")):
        return "only %extend and %declare can be used here"
    if sign := re.search(r"[/~{]|->|\.", bare):
        return f"{sign[0]} cannot be used here: a rule is made of quoted words, categories and other rules"
    if re.match(r"(%extend\s+)?[A-Z_]+\s*:", bare):
        return "a category is named with %declare, and gets its entries under `words`"
    if _expansions(bare) > _EXPANSIONS:
        return f"this line has over {_EXPANSIONS:,} expansions; move some of its choices to a _rule"
    return None


def _expansions(bare: str) -> int:
    """How many plain rules Lark would make of a line, counted before it tries."""
    stack = [[0, 1]]  # for each open bracket: the count of its finished alternatives, and of the current one
    for item, optional in re.findall(r"([][()|]|\w+)([?*]?)", bare):
        if item in "([":
            stack.append([0, 1])
        elif item == "|":
            stack[-1] = [sum(stack[-1]), 1]
        else:
            count = sum(stack.pop()) if item in ")]" and len(stack) > 1 else 1
            stack[-1][1] *= count + bool(optional or item == "]")
    return sum(stack[-1])


def _checked(rule: Rule) -> Rule:
    slots = sum(map(has_meaning, rule.parts))
    used = {int(number) for number in re.findall(r"\$(\d+)", rule.formula or "")}
    if not rule.parts:
        raise InputError(rule.file, rule.line, f"{rule.symbol} must match at least one word")
    if rule.formula is None and slots:
        cause = "put each alternative on a line of its own, and `?`, `*` or `+` only on words and _rules"
        raise InputError(rule.file, rule.line, f"{rule.symbol} drops the meaning of a part; {cause}")
    if used - set(range(1, slots + 1)):
        cause = f"the meaning uses ${max(used)}, but {' '.join(rule.parts)} has {slots} parts with a meaning"
        raise InputError(rule.file, rule.line, f"{cause}; write the meaning after //=")
    return rule


def _located(message: str, lines: Sequence[_Line]) -> InputError:
    """Lark names a line of the joined text, or a symbol; the last use of that is the likeliest culprit."""
    if line := re.search(r",? at line (\d+) column \d+", message):
        file, number, _ = lines[min(int(line[1]), len(lines)) - 1]
        return InputError(file, number, message.replace(line[0], "").splitlines()[0].rstrip(": "))
    name = re.search(r"'(\w+)'|<(\w+) :", message)
    uses = [x for x in lines if name and re.search(rf"\b{name[name.lastindex or 0]}\b", x.text)]
    file, number, _ = (uses or lines)[-1]
    if "defined twice" in message and name:
        message = f"{name[2]} can match the same words in two ways: look for a repeated line, or an extra `?`"
    elif "defined more than once" in message:
        message += "; add to it with %extend, or choose another name"
    return InputError(file, number, " ".join(message.split())[:300])
