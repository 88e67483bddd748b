import pytest
from hypothesis import given
from hypothesis import strategies as st

from wayword import documents, limits
from wayword.documents import parse_document
from wayword.errors import InputError


def parse(text):
    return parse_document(text, "doc.yaml")


def test_nothing_is_typed_by_its_spelling():
    fields = parse("on: no\nn: 007").entries()
    assert (fields["on"].text(), fields["n"].text(), fields["n"].integer()) == ("no", "007", 7)


def test_words_are_lower_case_and_composed():
    assert parse("Cafe\u0301_Bar  Ｔｗｏ.").word() == "café bar two"


def test_own_keys_beat_merged_ones_and_the_first_merged_beats_the_second():
    root = parse("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}")
    assert {key: node.integer() for key, node in root.entries()["c"].entries().items()} == {
        "x": 3,
        "y": 1,
        "z": 2,
    }


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("a: 1\n---\nb: 2", None, "several documents"),
        ("a: 1\na: 2", 2, "appears twice"),
        ("é: é\nb:\n\t- 1", 3, "spaces, not tabs"),
        ("a: [1,\nb: {", 3, "not valid YAML"),
        ("ééé: 1\nb: \x01\n\n\n", 2, "control characters"),
        ("```yaml\na: 1\n```", 1, "Markdown"),
        ("a:\u00a01\nb: 2", 1, "no-break space"),
        ("a: *b", 1, "no anchor"),
        ("a: &a [*a]", 1, "no anchor"),
        ("[" * 42 + "]" * 42, 1, "nested deeper than the limit of 40"),
        ("[" * 100_000, 1, "nest"),
    ],
    ids=range(12),
)
def test_a_mistake_has_a_line_and_a_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line


def test_a_misspelt_key_is_reported_on_its_own_line():
    with pytest.raises(InputError, match=r"doc.yaml:2: unknown key 'thigs'; did you mean 'things'\?"):
        parse("name: a\nthigs:\n  - 1").fields(["name"], ["things"])


@pytest.mark.parametrize(
    ("text", "cause"), [(r'"red\e[2J"', "control character"), ("x" * 201, "200 characters")]
)
def test_names_are_safe_to_print(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text).name()


def test_nesting_up_to_the_limit_is_read():
    assert parse("[" * limits.NESTING + "x" + "]" * limits.NESTING).count == limits.NESTING + 1


def test_aliases_count_as_expanded():
    def copies(number):
        return f"[&a {'x' * 2**20}{', *a' * (number - 1)}]"

    assert len(parse(copies(63)).items()) == 63
    with pytest.raises(InputError, match="64 MB"):
        parse(copies(64))
    laughs = "".join(f"k{i + 1}: &k{i + 1} [{f'*k{i}, ' * 9}]\n" for i in range(30))
    with pytest.raises(InputError, match=f"{documents.VALUES:,} values"):
        parse("k0: &k0 x\n" + laughs)


@given(st.text("ab:-[]{},&*<|>!?'\"#%\\ \t\né\0", max_size=40))
def test_any_text_is_read_or_refused(text):
    try:
        assert parse(text).line >= 1
    except InputError as error:
        assert str(error).startswith("doc.yaml")
