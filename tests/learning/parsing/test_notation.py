from random import Random

import pytest

from wayword import Robot
from wayword.grounding.registry import PREDICATES
from wayword.learning.mentions import GENERAL_WORDS
from wayword.learning.parsing.notation import ACT, PROPERTY, WHOLE, Hole, Notation
from wayword.learning.parsing.slots import Slotted
from wayword.logic import infer, read
from wayword.parser import sentences

NOTATION = Notation({"$1": PROPERTY, "$2": "n"})


@pytest.mark.parametrize(
    ("term", "tokens"),
    [
        ("λa.move(a) ∧ to(a, ιx.$1(x))", "move· to· ι $1· ) )"),
        (
            "λa.then(a, λb.also(b, λc.stop(c), λc.wait(c)), λb.move(b) ∧ len(b, $2))",
            "stop· ;also wait· ;then move· len· $2 )",
        ),
        ("λa.rule(a) ∧ never(a, ∃b.take(b, it))", "rule· never· ∃ev take· it ) ) )"),
        ("λa.count(a, λx.¬$1(x) ∧ (wall(x) ∨ room(x)))", "count· ¬ $1· ) ∨ wall· ) room· ) ) )"),
    ],
)
def test_a_term_is_written_and_read_back(term, tokens):
    assert NOTATION.write(read(term)) == tokens.split()
    assert NOTATION.read(tokens.split()) == read(term)


@pytest.mark.parametrize("term", ["λa.move(a) ∧ to(a, left)", "λa.take(a, ιx.zebra(x))", "λa.len(a, $1)"])
def test_what_has_no_type_is_not_written(term):
    assert NOTATION.write(read(term)) is None


def test_any_tokens_that_are_allowed_make_a_well_typed_term():
    names = [*PREDICATES, *sorted(GENERAL_WORDS), "$1", "$2", "$3", "gone", "4"]
    tokens = [*names, *(f"{name}·" for name in names), *"ιε∃¬∨", "∃ev", ";then", ";also"]
    random = Random(0)
    for _ in range(60):
        holes, said = WHOLE, []
        while holes:
            allowed = [token for token in tokens if NOTATION.after(holes[0], token) is not None]
            said.append(")" if holes[0].begun and random.random() < 0.8 else random.choice(allowed))
            holes = (*NOTATION.after(holes[0], said[-1]), *holes[1:])
        assert infer(NOTATION.read(said), NOTATION.type_of) == ACT


def test_a_constant_that_leaves_the_registry_is_no_longer_allowed(monkeypatch):
    assert NOTATION.after(Hole("t", "ev"), "wait·")
    monkeypatch.delitem(PREDICATES, "wait")
    assert NOTATION.after(Hole("t", "ev"), "wait·") is None


def test_names_and_numbers_become_slots():
    lexicon = Robot("flat", physics=False).language.parser.lexicon
    slotted = Slotted.of(sentences("Lug two red cups, and a red box, to the living room")[0], lexicon)
    assert slotted.source == "lug number w1 adj w2 nouns w3 , and a adj w2 noun w4 , to the noun w5"
    assert [slot.meanings[0] for slot in slotted.slots] == ["2", "red", "mug", "box", "living_room"]


def test_a_meaning_goes_into_slots_and_back():
    lexicon = Robot("flat", physics=False).language.parser.lexicon
    slotted = Slotted.of(sentences("lug the cup off the sofa")[0], lexicon)
    written = slotted.write(meaning := read("λa.take(a, ιx.mug(x))"))
    assert " ".join(written) == "take· ι $1· ) )" and slotted.read(written) == meaning
    assert slotted.nouns_left_out(written) == 1
    assert slotted.write(read("λa.take(a, ιx.book(x))")) is None
