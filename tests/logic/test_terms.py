import pytest
from hypothesis import given
from hypothesis import strategies as st

from wayword.logic import Bind, Const, LogicError, Var, call, fill, infer, normalize, read, read_type, show

SIGNATURE = {"mug": "<e,t>", "on": "<e,e,t>", "put": "<ev,e,t>", "table": "e"}


def signature(name):
    return read_type(SIGNATURE[name]) if name in SIGNATURE else None


@st.composite
def terms(draw, bound=0, size=4):
    names = st.sampled_from(["x", "y", "a", "mug", "iota", "living room", "é", "λόγος", 'a"b', "3"]).map(
        Const
    )
    atoms = names | st.integers(0, bound - 1).map(Var) if bound else names
    kind = draw(st.integers(0, 4 if size else 0))
    parts = st.lists(terms(bound, size - 1), min_size=2, max_size=2)
    if kind == 0:
        return draw(atoms)
    if kind == 1:
        return Bind(Const(draw(st.sampled_from("λιε∃∀"))), draw(terms(bound + 1, size - 1)))
    if kind == 2:
        return call("¬", draw(terms(bound, size - 1)))
    return call(draw(atoms if kind == 3 else st.sampled_from("∧∨→")), *draw(parts))


@given(terms(), st.booleans())
def test_terms_survive_print_and_read(term, ascii):
    assert read(show(term, ascii)) == term
    assert show(term, ascii=True).isascii()


@given(st.text('λι∀x.y(), ∧¬→"\\$1', max_size=30))
def test_the_reader_reads_or_refuses(text):
    try:
        term = read(text)
    except LogicError as error:
        assert "expected" in str(error)
    else:
        assert isinstance(show(term), str)


def test_equality_ignores_bound_names_and_spans():
    assert {read("λx.mug(x)")} == {read("λy.mug(y)"), fill(read("λz.mug(z)"), [], (3, 5))}
    assert read("λx.λy.on(x, y)") != read("λx.λy.on(y, x)")


def test_reduction_captures_nothing():
    assert normalize(read("λy.(λx.λy.on(x, y))(y)")) == read("λu.λv.on(u, v)")
    assert normalize(read("(λf.λx.f(f(x)))(λy.g(y), c)")) == read("g(g(c))")
    assert show(normalize(read("(λy.λx.on(x, y))(x)"))) == "λy.on(y, x)"


def test_types():
    assert infer(read("ιx.mug(x) ∧ on(x, table)"), signature) == "e"
    assert infer(read("∀x.mug(x) → ∃a.put(a, x)"), signature) == "t"
    assert infer(read("λa.put(a, table)"), signature) == read_type("act")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mug(mug)", "argument 1 of mug has type <e,t> where e is needed"),
        ("mug(table, table)", "mug takes 1 arguments, not 2"),
        ("cup(table)", "unknown constant 'cup'"),
        ("λx.x(x)", "argument 1 of a function"),
        ("(" * 500, "limit"),
    ],
)
def test_errors_name_their_cause(text, cause):
    with pytest.raises(LogicError, match=cause):
        infer(read(text), signature)
