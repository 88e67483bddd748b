import pytest

from wayword.errors import InputError
from wayword.parser.pack import Phrase, Synonym, load_pack
from wayword.parser.saving import save_lessons

LESSONS = [Synonym("davenport", "sofa"), Synonym("nix", "no"), Phrase("shelve {thing}", "put {thing} on it")]
HELD = """\
# My words
format: 1
synonyms:
  sofa: [chesterfield]  # British

# Verbs
phrases:
  - say: 'nab {x}'  # informal
    means: pick up {x}
"""


def entries(path):
    pack = load_pack(path)
    return [(entry.say, entry.means) for entry in (*pack.synonyms, *pack.phrases)]


@pytest.mark.parametrize("text", [None, "", "# only a comment\n", "format: 1\nsynonyms:\nphrases: []\n"])
def test_a_new_or_empty_file_gets_the_lessons(tmp_path, text):
    path = tmp_path / "pack.yaml"
    if text is not None:
        path.write_text(text)
    assert save_lessons(LESSONS, path) == 3
    assert entries(path) == [lesson[:2] for lesson in LESSONS]


def test_what_the_file_held_is_kept_with_its_comments(tmp_path):
    (path := tmp_path / "pack.yaml").write_text(HELD)
    assert [save_lessons(LESSONS, path), save_lessons(LESSONS, path)] == [3, 0]
    assert {("chesterfield", "sofa"), ("nab {x}", "pick up {x}"), ("davenport", "sofa")} < set(entries(path))
    assert all(
        x in path.read_text() for x in ("# My words\n", "# British", "# Verbs\n", "'nab {x}'  # informal")
    )


@pytest.mark.parametrize("text", ["map: '...'\n", "synonyms: [\n"])
def test_a_file_that_is_no_pack_is_left_alone(tmp_path, text):
    (path := tmp_path / "other.yaml").write_text(text)
    with pytest.raises(InputError):
        save_lessons(LESSONS, path)
    assert path.read_text() == text and list(tmp_path.iterdir()) == [path]
