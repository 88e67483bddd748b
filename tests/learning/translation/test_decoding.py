from itertools import product

import pytest
import torch

from wayword.learning.translation.decoding import beam_search, gumbel_sample
from wayword.learning.translation.network import EncoderDecoder, Shape
from wayword.learning.translation.vocabulary import END, PAD, padded

WORDS = (4, 5, 6)
SOURCE = padded([[4, 5, 6, 5, END], [6, END]])


@pytest.fixture(params=[True, False], ids=["attention", "fixed vector"])
def network(request):
    torch.manual_seed(0)
    return EncoderDecoder(7, 7, Shape(8, 8, attention=request.param)).eval()


def only(*tokens):
    return torch.isin(torch.arange(7), torch.tensor(tokens))


def test_a_wide_beam_ranks_as_scoring_every_output_does(network):
    outputs = [words for length in range(4) for words in product(WORDS, repeat=length)]
    target = padded([[*words, END] for words in outputs])
    for row, beam in zip(SOURCE, beam_search(network, SOURCE, width=50, max_length=4), strict=True):
        alone = row[row != PAD].expand(len(outputs), -1)
        scores = dict(zip(outputs, (-network.losses(alone, target)).tolist(), strict=True))
        assert dict(beam) == pytest.approx(scores, abs=1e-4)
        assert [h.tokens for h in beam[:5]] == sorted(outputs, key=lambda w: -scores[w] / (len(w) + 1))[:5]


def test_each_hypothesis_obeys_its_own_mask(network):
    def allowed(row, tokens):
        """Row 0 says one word three times; row 1 may never end."""
        if row == 1 or not tokens:
            return only(*WORDS)
        return only(END) if len(tokens) == 3 else only(tokens[-1])

    repeated, endless = beam_search(network, SOURCE, max_length=6, allowed=allowed)
    assert sorted(h.tokens for h in repeated) == [(4, 4, 4), (5, 5, 5), (6, 6, 6)]
    assert endless == []


def test_gumbel_samples_follow_the_network_and_carry_a_gradient(network):
    sample = gumbel_sample(network, SOURCE[:1].expand(4000, -1), temperature=2, max_length=5)
    tokens = sample.argmax(2)
    assert torch.allclose(sample, torch.eye(7)[tokens], atol=1e-6)
    ended = (tokens == END).cumsum(1)
    assert (ended[:, -1] == 1).all()
    assert torch.equal(tokens[:, 1:] == PAD, ended[:, :-1] == 1)
    expected = network(SOURCE[:1], tokens[:1])[0][0, 0, [END, *WORDS]].softmax(0)
    assert torch.allclose(sample[:, 0, [END, *WORDS]].mean(0), expected, atol=0.03)
    sample[..., 4].sum().backward()
    assert 0 < network.source_embedding.weight.grad.norm() < torch.inf
