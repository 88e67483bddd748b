import numpy as np
import pytest

from wayword.errors import WaywordError
from wayword.grounding.templates import ACCEPTABLE, RELATIONS, acceptability, between

NORTH, EAST, SOUTH, WEST = range(4)
POST = (0, 0, 0, 0)
YS, XS = np.ogrid[-20:21, -20:21]


def region(values):
    return {(int(x) - 20, int(y) - 20) for y, x in np.argwhere(values > ACCEPTABLE)}


@pytest.mark.parametrize(
    ("relation", "heading", "cell"),
    [
        ("left", NORTH, (-1, 0)),
        ("left", SOUTH, (1, 0)),
        ("right", EAST, (0, 1)),
        ("front", NORTH, (0, 1)),
        ("front", EAST, (-1, 0)),
        ("behind", WEST, (-1, 0)),
        ("north", SOUTH, (0, -1)),
        ("east", WEST, (1, 0)),
        ("south", EAST, (0, 1)),
        ("west", EAST, (-1, 0)),
    ],
)
def test_one_touching_cell_is_a_clear_case_of_each_direction(relation, heading, cell):
    cells = region(acceptability(relation, XS, YS, POST, heading))
    assert {(x, y) for x, y in cells if max(abs(x), abs(y)) <= 1} == {cell}


def test_a_direction_is_graded_and_keeps_its_value_beyond_the_grid():
    ahead, aslant, diagonal, beside = acceptability("north", [0, 1, 3, 3], [-3, -3, -3, 0], POST, NORTH)
    assert ahead > aslant > ACCEPTABLE > diagonal > 0.5 > beside
    assert acceptability("north", [0, 1000], -3000, POST, NORTH) == pytest.approx([ahead, aslant])


def test_near_and_next_to_hug_the_landmark():
    assert region(acceptability("next_to", XS, YS, POST, NORTH)) == {(0, 1), (1, 0), (0, -1), (-1, 0)}
    assert region(acceptability("near", XS, YS, POST, EAST)) == {
        (x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)
    }


def test_distance_words_still_rank_cells_beyond_the_grid():
    near, far = (acceptability(word, np.arange(40), 0, POST, NORTH) for word in ("near", "far"))
    assert (np.diff(near) < 0).all() and near[-1] < 0.05
    assert (np.diff(far) > 0).all() and far[3] < ACCEPTABLE < far[5]


def test_regions_grow_with_the_landmark():
    bed = (0, 0, 2, 2)
    assert acceptability("near", 6, 1, bed, NORTH) == pytest.approx(acceptability("near", 2, 0, POST, NORTH))
    assert {x for x, y in region(acceptability("north", XS, YS, bed, NORTH)) if y == -1} == {0, 1, 2}


@pytest.mark.parametrize("relation", RELATIONS)
def test_values_are_acceptabilities_in_the_shape_of_the_cells(relation):
    values = acceptability(relation, XS, YS, (1, 2, 3, 3), WEST)
    assert values.shape == (41, 41) and 0 <= values.min() < 0.2 < ACCEPTABLE < values.max() <= 1


def test_between_is_the_stretch_that_joins_two_landmarks():
    assert region(between(XS, YS, (11, 1, 13, 1), (16, 1, 17, 1))) == {(14, 1), (15, 1)}
    assert region(between(XS, YS, POST, (2, 2, 2, 2))) == {(1, 1)}
    assert region(between(XS, YS, (0, 0, 2, 0), (0, 2, 2, 2))) == {(0, 1), (1, 1), (2, 1)}
    assert not between(XS, YS, POST, POST).any()


def test_a_users_word_turns_with_the_viewer():
    far_left_corner = np.zeros((7, 7))
    far_left_corner[2, 2] = 1
    words = {"kitty-corner": far_left_corner}
    assert region(acceptability("kitty-corner", XS, YS, POST, NORTH, words)) == {(-1, -1)}
    assert region(acceptability("kitty-corner", XS, YS, POST, EAST, words)) == {(1, -1)}


def test_an_unknown_relation_gets_a_suggestion():
    with pytest.raises(WaywordError, match="did you mean 'behind'"):
        acceptability("behnd", 0, 0, POST, NORTH)
