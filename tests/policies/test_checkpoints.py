from dataclasses import dataclass

import pytest
import torch
from safetensors.torch import save_file
from torch import nn

from wayword.errors import InputError
from wayword.policies.checkpoints import Card, load_checkpoint, save_checkpoint


@dataclass(frozen=True)
class Size:
    width: int


@pytest.fixture
def saved(tmp_path):
    torch.manual_seed(0)
    model = nn.Linear(3, 2)
    save_checkpoint(tmp_path / "toy.safetensors", Card("toy", Size(3), ["go", "左"]), model)
    return tmp_path / "toy.safetensors", model


@pytest.mark.parametrize(("half", "tolerance"), [(False, 0), (True, 1e-3)])
def test_a_checkpoint_reads_back(saved, half, tolerance):
    path, model = saved
    save_checkpoint(path, load_checkpoint(path, "toy").card, model, half=half)
    checkpoint, copy = load_checkpoint(path, "toy"), nn.Linear(3, 2)
    checkpoint.restore(copy)
    assert (checkpoint.settings(Size), checkpoint.vocabulary(list[str])) == (Size(3), ["go", "左"])
    assert (copy.weight - model.weight).abs().max() <= tolerance


def test_a_mismatch_is_explained(saved):
    path, _ = saved
    with pytest.raises(InputError, match="kind is 'toy', not 'policy'"):
        load_checkpoint(path, "policy")
    with pytest.raises(InputError, match="do not fit"):
        load_checkpoint(path, "toy").restore(nn.Linear(4, 2))
    with pytest.raises(InputError, match="not a usable toy"):
        load_checkpoint(path, "toy").vocabulary(Size)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.unlink(), "no such checkpoint"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4] + b"oops"), "checksum"),
        (lambda path: save_file({"x": torch.ones(1)}, path), "not a Wayword checkpoint"),
        (lambda path: save_file({}, path, {"wayword": '{"format": 9}'}), "format 9"),
        (lambda path: save_file({}, path, {"wayword": '{"format": 1}'}), "damaged"),
    ],
)
def test_damage_is_explained(saved, damage, cause):
    path, _ = saved
    damage(path)
    with pytest.raises(InputError, match=cause):
        load_checkpoint(path, "toy")
