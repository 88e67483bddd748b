import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from wayword.errors import WaywordError
from wayword.grounding.pragmatics import MODELS, Pragmatics

# Faces: nothing; glasses; hat and glasses.
GLASSES, HAT = 0, 1
FACES = [[0, 1, 1], [0, 0, 1]]


@pytest.mark.parametrize(
    ("pragmatics", "expected"),
    [
        (Pragmatics("literal"), [0, 1 / 2, 1 / 2]),
        (Pragmatics("rsa", depth=0), [0, 1 / 2, 1 / 2]),
        (Pragmatics("rsa", rationality=1), [0, 3 / 4, 1 / 4]),
        (Pragmatics("rsa", depth=2, rationality=1), [0, 5 / 6, 1 / 6]),
        (Pragmatics(), [0, 9 / 10, 1 / 10]),
        (Pragmatics("rsa", rationality=5000), [0, 1, 0]),
        (Pragmatics("ibr"), [0, 1, 0]),
    ],
)
def test_glasses_means_the_face_with_only_glasses(pragmatics, expected):
    assert pragmatics.listener(FACES) == pytest.approx(np.array([expected, [0, 0, 1]]))


def test_the_speaker_prefers_the_informative_word_unless_it_costs_too_much():
    assert Pragmatics(rationality=1).speaker(FACES) == pytest.approx(
        np.array([[0, 0], [1, 0], [1 / 3, 2 / 3]])
    )
    assert Pragmatics(rationality=1).speaker(FACES, costs=[0, np.log(2)])[2] == pytest.approx([0.5, 0.5])
    assert Pragmatics("ibr").speaker(FACES, costs=[0, 1])[2].tolist() == [1, 0]


def test_a_strong_prior_outweighs_the_implicature():
    heard = Pragmatics(rationality=1).listener(FACES, prior=[1, 1, 9])
    assert heard[GLASSES] == pytest.approx([0, 1 / 4, 3 / 4])


def test_a_message_that_the_best_speaker_never_sends_is_taken_literally():
    assert Pragmatics("ibr").listener(FACES, costs=[0, 1])[HAT].tolist() == [0, 0, 1]


def test_a_chain_of_implicatures_needs_a_second_round():
    chain = [[1, 1, 0], [0, 1, 1], [0, 0, 1]]
    assert Pragmatics("ibr", depth=1).listener(chain, prior=[1, 3, 1])[0].tolist() == [0, 1, 0]
    assert Pragmatics("ibr", depth=2).speaker(chain).tolist() == np.eye(3).tolist()
    assert Pragmatics("ibr", depth=1).speaker(chain)[1].tolist() == [0.5, 0.5, 0]


@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=0), elements=st.sampled_from([0, 0.3, 1])),
    st.sampled_from(MODELS),
    st.integers(0, 4),
)
def test_rows_are_distributions_over_what_is_true_or_else_zero(truth, model, depth):
    pragmatics = Pragmatics(model, depth)
    for table, true in ((pragmatics.listener(truth), truth), (pragmatics.speaker(truth), truth.T)):
        assert table.sum(axis=1) == pytest.approx(true.any(axis=1).astype(float))
        assert not table[true == 0].any()


@pytest.mark.parametrize(
    "wrong", [{"model": "rsaa"}, {"depth": -1}, {"rationality": 0}, {"rationality": np.nan}]
)
def test_bad_settings_are_named(wrong):
    with pytest.raises(WaywordError, match=next(iter(wrong))):
        Pragmatics(**wrong)
