from itertools import product

import pytest
import torch

from wayword.errors import WaywordError
from wayword.learning.translation.fitting import fit_translator
from wayword.learning.translation.network import Shape
from wayword.learning.translation.plots import plot_attention
from wayword.learning.translation.translator import Translator
from wayword.learning.translation.vocabulary import END, UNKNOWN, Vocabulary
from wayword.policies.checkpoints import Card, save_checkpoint
from wayword.policies.training import Schedule

WORDS = {"左": "left", "右": "right", "走": "go", "停": "stop"}
PAIRS = [("".join(text), " ".join(WORDS[c] for c in text)) for text in product(WORDS, repeat=3)]
UNSEEN = PAIRS[6::13]


@pytest.fixture(scope="module")
def translator():
    source, target = Vocabulary.of_subwords(WORDS, 0), Vocabulary.of_words(WORDS.values())
    seen = [pair for pair in PAIRS if pair not in UNSEEN]
    return fit_translator(seen, source, target, Shape(24, 32, dropout=0.1), Schedule(200, 0.02))[0]


def test_it_translates_unseen_sentences_also_after_saving(translator, tmp_path):
    texts, english = map(list, zip(*UNSEEN, strict=True))
    translator.save(tmp_path / "t.safetensors")
    assert (
        translator.translate(texts) == Translator.load(tmp_path / "t.safetensors").translate(texts) == english
    )


def test_scores_agree_with_the_beam(translator):
    [beam] = translator.candidates(["左走停"])
    scores = translator.score([("左走停", candidate.text) for candidate in beam])
    assert scores == pytest.approx([candidate.log_probability for candidate in beam], abs=1e-4)


def test_a_mask_is_told_the_text_across_batches(translator):
    wanted = [translator.target.encode("stop" if index == 66 else "go") for index in range(70)]

    def allowed(index, tokens):
        return torch.arange(len(translator.target)) == wanted[index][len(tokens)]

    beams = translator.candidates(["左"] * 70, allowed=allowed)
    assert [[c.text for c in beam] for beam in beams[65:68]] == [["go"], ["stop"], ["go"]]


def test_the_attention_plot_keeps_its_labels_as_text(translator, tmp_path):
    alignment = translator.align("左走停")
    assert alignment.target == ["left", "go", "stop", "<end>"]
    assert alignment.weights.sum(1).tolist() == pytest.approx([1] * 4)
    plot_attention(alignment._replace(target=["$x^$", "<b>", "c", "d"]), tmp_path / "a.svg")
    picture = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert all(f">{label}<" in picture for label in ["左", "$x^$", "&lt;b&gt;"])


def test_a_broken_vocabulary_is_explained(translator, tmp_path):
    save_checkpoint(tmp_path / "t", Card("translator", Shape(), ["{", "}"]), translator.network)
    with pytest.raises(WaywordError, match="not a usable translator"):
        Translator.load(tmp_path / "t")


def test_subwords_spell_new_words_and_words_stay_whole():
    subwords = Vocabulary.of_subwords(["Turn left, then stop."] * 3, 100)
    assert subwords.pieces(subwords.encode("turn left,")) == ["▁turn", "▁left", ",", "<end>"]
    assert subwords.decode(subwords.encode("Turns, then.")) == "turns, then."
    words = Vocabulary.of_words(["λx.", "Mug"])
    assert words.encode("λx. Mug mug <pad>") == [4, 5, UNKNOWN, UNKNOWN, END]
    with pytest.raises(WaywordError, match="4,000 characters"):
        words.encode("Mug " * 1001)
