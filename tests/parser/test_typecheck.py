from wayword import Robot
from wayword.parser.pack import bundled_packs
from wayword.parser.rules import has_meaning
from wayword.parser.typecheck import ACT, PROPERTY


def test_every_bundled_rule_and_word_type_checks():
    parser = Robot(physics=False, packs=bundled_packs()).language.parser
    rules = [*parser.rules, *(entry for _, entry in parser.lexicon.definitions())]
    distinct = {(r.symbol, r.formula, *filter(has_meaning, r.parts)): r for r in rules if r.formula}
    types = parser.types
    assert {part for _, _, *parts in distinct for part in parts} <= types.symbols.keys()
    assert sorted({str(fault) for fault in types.faults(distinct.values())}) == []
    assert [types.symbols[x] for x in ("sentence", "np", "place", "statement")] == [ACT, "e", PROPERTY, "t"]
