import pytest

from wayword.errors import InputError
from wayword.evaluation import corpora
from wayword.evaluation.corpora import Command, Pose, Split

PATH = "[(1, 2, -1), (1, 2, 90), (2, 2, 90)]"


def example(name, text, path=PATH):
    return f'<example id="{name}" map="Grid"><instruction>{text}</instruction><path>{path}</path></example>'


def write_sail(folder, name, *examples):
    (folder / "sail").mkdir(exist_ok=True)
    (folder / f"sail/{name}.xml").write_text(f"<examples>{''.join(examples)}</examples>", encoding="utf-8")


def test_a_sentence_has_its_map_start_and_goal(tmp_path):
    write_sail(tmp_path, "SingleSentence", example("2-1", "\n step   east "))
    [route] = corpora.sail_sentences(tmp_path)
    assert (route.text, route.paragraph, route.start) == ("step east", 2, (1, 2, "north"))
    assert (route.map, route.map_name) == (tmp_path / "sail/map-grid.xml", "grid")
    assert route.path == (Pose((1, 2), None), Pose((1, 2), 1), Pose((2, 2), 1))
    assert route.reached((2, 2), 1) and not route.reached((2, 2), 0)


def test_a_paragraph_may_end_facing_any_way(tmp_path):
    write_sail(tmp_path, "Paragraph", example("2", "step east"))
    [route] = corpora.sail_paragraphs(tmp_path)
    assert route.reached((2, 2), 3) and not route.reached((1, 2), 1)


def test_the_split_keeps_paragraphs_whole(tmp_path):
    write_sail(tmp_path, "SingleSentence", *(example(f"{p}-{s}", "go") for p in range(200) for s in (1, 2)))
    tune, aside, every = ([r.paragraph for r in corpora.sail_sentences(tmp_path, split)] for split in Split)
    assert sorted(tune + aside) == every and not set(tune) & set(aside)
    assert len(aside) == pytest.approx(100, abs=10)


def test_translations_are_paired_by_id(tmp_path):
    write_sail(tmp_path, "SingleSentence", example("2-1", "west"), example("2-2", "east"))
    write_sail(tmp_path, "SingleSentence_Mandarin", example("2-2", "东"), example("2-1", "西"))
    assert [(z, r.text) for z, r in corpora.sail_translations(tmp_path)] == [("西", "west"), ("东", "east")]
    write_sail(tmp_path, "SingleSentence_Mandarin", example("2-2", "东"))
    with pytest.raises(InputError, match="2-1 has no translation"):
        corpora.sail_translations(tmp_path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<example>", "not valid XML"),
        ("", "has no <example>"),
        (example("two", "go"), "needs an id"),
        (example("2", " "), "needs an <instruction>"),
        (example("2", "go", "[(1, 2, 0), (1, 2, 45)]"), "needs a <path>"),
    ],
)
def test_a_bad_sail_file_is_explained(tmp_path, content, cause):
    write_sail(tmp_path, "Paragraph", content)
    with pytest.raises(InputError, match=cause):
        corpora.sail_paragraphs(tmp_path)


def test_commands_and_their_errors(tmp_path):
    with pytest.raises(InputError, match="wayword data fetch"):
        corpora.cleanup_commands(tmp_path)
    (tmp_path / "temporal.csv").write_text('text,ltl,pattern\n"a, please",F a,visit\n')
    assert corpora.temporal_commands(tmp_path, Split.ALL) == [Command("a, please", "F a", "visit")]
    for content, cause in [
        ("words\n", ":1: the header"),
        ("text,ltl\ngo,F R\nstop\n", ":3: expected 2 values, not 1"),
    ]:
        (tmp_path / "cleanup.csv").write_text(content)
        with pytest.raises(InputError, match=cause):
            corpora.cleanup_commands(tmp_path)
