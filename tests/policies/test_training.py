from dataclasses import replace

import pytest
import torch
from PIL import Image
from torch import nn

from wayword.errors import WaywordError
from wayword.policies.checkpoints import Card
from wayword.policies.training import Schedule, plot_curve, train

SCHEDULE, CARD = Schedule(60, learning_rate=0.2, record_every=10), Card("line", {"slope": 3})


def build():
    return nn.Linear(1, 1)


def fit_line(model, step):
    x = torch.randn(16, 1) + step.random.normal()
    loss = (model(x) - 3 * x).square().mean()
    step.descend(loss)
    return {"loss": loss.item()}


def test_it_learns_and_records_a_curve(tmp_path):
    _, curve = train(build, fit_line, SCHEDULE, CARD, evaluate=lambda model: {"slope": model.weight.item()})
    assert [point["step"] for point in curve] == [10, 20, 30, 40, 50, 60]
    assert curve[-1]["slope"] == pytest.approx(3, abs=0.1)
    plot_curve(curve, tmp_path / "curve.png")
    assert Image.open(tmp_path / "curve.png").size == (864, 360)


def test_a_killed_run_resumes_to_the_same_weights(tmp_path):
    def killed(model, step):
        if step.index == 30:
            raise KeyboardInterrupt
        return fit_line(model, step)

    def rest(model, step):
        assert step.index >= 30
        return fit_line(model, step)

    path = tmp_path / "new/line.safetensors"
    whole, whole_curve = train(build, fit_line, SCHEDULE, CARD)
    with pytest.raises(KeyboardInterrupt):
        train(build, killed, SCHEDULE, CARD, path, save_seconds=0)
    resumed, curve = train(build, rest, SCHEDULE, CARD, path, resume=True)
    assert torch.equal(resumed.weight, whole.weight) and curve == whole_curve

    with pytest.raises(WaywordError, match="in its settings"):
        train(build, rest, SCHEDULE, Card("line", {"slope": 4}), path, resume=True)
    with pytest.raises(WaywordError, match="in its schedule"):
        train(build, rest, replace(SCHEDULE, seed=1), CARD, path, resume=True)


@pytest.mark.parametrize("device", ["abacus", "cuda:99", "meta"])
def test_an_unusable_device_is_named(device):
    with pytest.raises(WaywordError, match=f"cannot use the device '{device}'"):
        train(build, fit_line, SCHEDULE, CARD, device=device)


def test_divergence_stops_the_run():
    with pytest.raises(WaywordError, match="diverged"):
        train(build, lambda model, step: step.descend(model.weight.sum() / 0), SCHEDULE, CARD)
