"""Time Wayword's chart beside Lark's Earley parser, and a parse with and without a large pack.

python benchmarks/parsing.py
"""

import itertools
import json
import random
import statistics
import tempfile
import time
from pathlib import Path

import lark

from wayword import Robot
from wayword.parser import sentences
from wayword.parser.audit import builtin_examples
from wayword.parser.chart import Lexeme, Trie, recognise
from wayword.parser.rules import Rule
from wayword.parser.sampling import sample, strict_rules

WORDS, PHRASES = 5_000, 200


def terminals(parser, text):
    """A sentence as words and categories, one for each place, since Lark's lexer can offer only one."""
    (tree,) = parser.parse_as("sentence", text)[0].derivations
    return [x for node in tree.nodes() if isinstance(node.how, Lexeme) for x in node.how.entry.symbol.split()]


def chart_recogniser(rules):
    trie = Trie.of(rules)

    def accepts(symbols):
        lattice = [[Lexeme(i, i + 1, Rule(symbol, (), None))] for i, symbol in enumerate(symbols)]
        return len(symbols) in recognise([trie], lattice)[0].get("sentence", {})

    return accepts


def lark_recogniser(rules):
    """The same rules. Lark too stops at the packed forest, and builds no tree."""
    defined = {rule.symbol for rule in rules}
    parts = dict.fromkeys(x for rule in rules for x in (rule.symbol, *rule.parts))
    names = {x: f"r{i}" if x in defined else f"T{i}" for i, x in enumerate(parts)}
    lines = ["%declare " + " ".join(name for name in names.values() if name[0] == "T")]
    for symbol in sorted(defined):
        bodies = dict.fromkeys(" ".join(map(names.get, r.parts)) for r in rules if r.symbol == symbol)
        lines.append(f"{names[symbol]}: {' | '.join(bodies)}")

    class Lexer(lark.lexer.Lexer):
        def __init__(self, _):
            pass

        def lex(self, text):
            return (lark.Token(name, name) for name in text.split())

    earley = lark.Lark("\n".join(lines), start=names["sentence"], lexer=Lexer, ambiguity="forest")

    def accepts(symbols):
        try:
            earley.parse(" ".join(names.get(symbol, "NONE") for symbol in symbols))
        except lark.UnexpectedInput:
            return False
        return True

    return accepts


def large_pack(seed=0):
    """Made-up words: half are synonyms of common words, half have meanings of their own."""
    syllables = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
    words = ["".join(parts) + "x" for parts in itertools.product(syllables, repeat=3)]
    words = random.Random(seed).sample(words, WORDS + PHRASES)
    targets = ["go", "put", "take", "mug", "sofa", "table", "kitchen", "red", "pick up", "blue mug"]
    shapes = [
        ("{} {{thing}}", "put {thing} on the shelf"),
        ("go {} to {{place}}", "go to {place} without stepping on the rug"),
        ("put {{thing}} {} {{place}}", "put {thing} next to {place}"),
        ("the {} routine", "go to the kitchen, then turn around"),
    ]
    return {
        "format": 1,
        "synonyms": {target: words[i : WORDS // 2 : len(targets)] for i, target in enumerate(targets)},
        "words": {"NOUN": dict.fromkeys(words[WORDS // 2 : WORDS], "λx.mug(x) ∨ bottle(x)")},
        "phrases": [
            {"say": say.format(word), "means": means}
            for word, (say, means) in zip(words[WORDS:], itertools.cycle(shapes))
        ],
    }


def milliseconds(work, items, repeats=5):
    """CPU time for one item: the median of several passes."""
    passes = []
    for _ in range(repeats):
        began = time.process_time()
        for item in items:
            work(item)
        passes.append(1000 * (time.process_time() - began) / len(items))
    return statistics.median(passes)


def main():
    parser = Robot(physics=False).language.parser
    rules = strict_rules(parser)
    samples = [terminals(parser, drawn.text) for drawn in sample(parser, 10)]
    print(f"{len(rules):,} rules; {len(samples)} sentences of {statistics.mean(map(len, samples)):.1f} words")
    for name, build in ("Wayword's chart", chart_recogniser), (f"Lark {lark.__version__}", lark_recogniser):
        began = time.process_time()
        accepts = build(rules)
        built = time.process_time() - began
        print(f"{name:<18}{built:6.2f} s to build {milliseconds(accepts, samples, 1):7.2f} ms a sentence")

    pack = large_pack()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "large.yaml")).write_text(json.dumps(pack, ensure_ascii=False), "utf-8")
        began = time.process_time()
        large = Robot(physics=False, packs=[path]).language.parser
    print(
        f"{WORDS:,} words and {PHRASES} phrases load and are checked in {time.process_time() - began:.2f} s"
    )
    said = [phrase["say"].format(thing="the apple", place="the sofa") for phrase in pack["phrases"][:40]]
    meant = [phrase["means"].format(thing="the apple", place="the sofa") for phrase in pack["phrases"][:40]]
    for name, plain, packed in ("built-in examples", *[builtin_examples()] * 2), ("its phrases", meant, said):
        times = [
            milliseconds(which.parse, [sentences(text)[0] for text in texts], 9)
            for which, texts in ((parser, plain), (large, packed))
        ]
        print(
            f"{name:<18}{times[0]:6.2f} ms without, {times[1]:.2f} ms with: {times[1] / times[0]:.2f} times"
        )


if __name__ == "__main__":
    main()
