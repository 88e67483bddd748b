import json

import numpy as np
import pytest
import yaml

from wayword.grounding.templates import ACCEPTABLE, acceptability
from wayword.learning.spatial_phrases import compose

pytest.importorskip("torch")

ROWS, COLS = 0.2 + np.mgrid[:7, :7] / 10
WORDS = {"up": 1 - ROWS, "down": ROWS, "port": 1 - COLS, "starboard": COLS, "corner": ROWS * COLS}


@pytest.fixture
def ratings(tmp_path):
    lines = [
        f"{word},{row},{col},{1 + 8 * value}"
        for word, template in WORDS.items()
        for (row, col), value in np.ndenumerate(template)
        if (row, col) != (3, 3)
    ]
    (path := tmp_path / "ratings.csv").write_text("\n".join(["relation,row,col,rating", *lines]))
    return path


@pytest.fixture
def teach(cli, tmp_path):
    def call(examples, *options):
        (path := tmp_path / "examples.csv").write_text(examples)
        return cli(
            "train", "spatial", "--examples", path, "--word", "Yon", "-o", tmp_path / "pack.yaml", *options
        )

    return call


def test_held_out_phrases_leave_no_trace_in_training():
    seen, unseen = compose(WORDS, seed=0)
    assert sorted(phrase.kind for phrase in unseen) == ["and"] * 6 + ["not"] * 2 + ["or"] * 6

    def words(phrases):
        return {frozenset(phrase.text.split()) - {"and", "or"} for phrase in phrases}

    assert not words(seen) & words(unseen)
    at_centre = {phrase.text: phrase.template[3, 3] for phrase in seen + unseen}
    assert [at_centre[text] for text in ("not corner", "up and port", "up or port")] == pytest.approx(
        [0.75, 0.25, 0.75]
    )


def test_the_model_composes_phrases_that_it_never_saw(cli, ratings, tmp_path):
    table = tmp_path / "out" / "table.json"
    status, out, _ = cli("train", "spatial", "--data", ratings, "-o", table, "--steps", 350, "--json")
    assert status == 0
    for score in json.loads(out)["scores"]:
        assert min(score["bare"], score["in_sentences"]) > 0.75, score
    assert np.abs(json.loads(table.read_text())["templates"]["down"] - ROWS).mean() < 0.1
    assert table.with_suffix(".png").read_bytes().startswith(b"\x89PNG")


def test_a_few_examples_train_into_a_pack(teach, tmp_path):
    assert teach("row,col,rating\n1,1,9\n2,2,9\n5,5,1\n1,5,1\n5,1,1\n", "--steps", 100)[0] == 0
    pack = yaml.safe_load((tmp_path / "pack.yaml").read_text())
    assert pack["format"] == 1
    unrated_corners = acceptability("yon", [-3, 3, 3], [-3, -3, 3], (0, 0, 0, 0), 0, pack["templates"])
    assert (unrated_corners > ACCEPTABLE).tolist() == [True, False, False]


def test_a_pack_is_replaced_only_by_force(teach, tmp_path):
    (pack := tmp_path / "pack.yaml").write_text("mine")
    status, _, err = teach("row,col\n2,2\n")
    assert (status, pack.read_text()) == (2, "mine") and "--force" in err
    assert teach("row,col\n2,2\n", "--force", "--steps", 200)[0] == 0
    template = np.array(yaml.safe_load(pack.read_text())["templates"]["yon"])
    assert np.argwhere(template > ACCEPTABLE).tolist() == [[2, 2]]


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ("x,y\n1,1\n", ":1: the header must name the columns row, col"),
        ("row,col,ratng\n1,1,2\n", "unknown column 'ratng'"),
        ("row,col\n", "no rows"),
        ("row,col\n1,1\n7,1\n", ":3: rows and columns run from 0 to 6"),
        ("row,col\n3,3\n", "the landmark itself"),
        ("row,col\n1\n", ":2: expected 2 values"),
        ("row,col,rating\n1,1,0.5\n", "from 1 to 9"),
        ("row,col,rating\n1,1,9\n", "one that does not"),
    ],
)
def test_bad_examples_are_explained(teach, tmp_path, examples, message):
    status, _, err = teach(examples)
    assert status == 2 and message in err and not (tmp_path / "pack.yaml").exists()


def test_ratings_must_cover_the_grid(cli, ratings):
    ratings.write_text(ratings.read_text().rpartition("\n")[0])
    status, _, err = cli("train", "spatial", "--data", ratings)
    assert status == 2 and "'corner' needs a rating for every cell" in err
