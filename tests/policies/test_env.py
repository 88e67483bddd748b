import runpy
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3 import PPO

from wayword.errors import WaywordError
from wayword.policies.env import ENV_ID, AttentionMDP
from wayword.policies.episode import motor_of
from wayword.policies.scene import word_code


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
def test_gymnasium_accepts_the_environment_and_the_wrapper():
    check_env(gymnasium.make(ENV_ID).unwrapped)
    check_env(AttentionMDP(gymnasium.make(ENV_ID)), skip_close_check=True)


def test_any_command_in_any_world_is_paid_by_its_meaning():
    env = gymnasium.make(ENV_ID, side=7, entities=5)
    seen, info = env.reset(options={"world": "flat", "command": "go to the kitchen", "start": (9, 3, "west")})
    assert info["tokens"] == ["go", "to", "the", "kitchen"]
    assert seen in env.observation_space
    assert np.float32(word_code("kitchen")) in seen["names"]
    steps = [env.step(motor_of(action)) for action in ["FORWARD"] * 3 + ["STOP"]]
    assert [step[1] for step in steps] == [0, 0, 0.5, 0.5]
    assert steps[-1][2:] == (True, False, {"is_success": True})


def test_an_episode_is_cut_short_at_its_horizon(corridor):
    env = gymnasium.make(ENV_ID)
    env.reset(options={"task": corridor})
    assert [env.step(motor_of("WAIT"))[3] for _ in range(12)] == [False] * 11 + [True]


def test_the_attended_words_are_carried_into_the_next_state(corridor):
    env = AttentionMDP(gymnasium.make(ENV_ID, words=16))
    assert not env.reset(options={"task": corridor})[0]["attended"].any()
    seen = env.step(np.array([motor_of("FORWARD"), 0, 0, 0, 1, *[0] * 11, 1]))[0]
    assert np.flatnonzero(seen["attended"]).tolist() == [3]
    assert seen["reading"][seen["reading"] > 0].tolist() == [word_code("lamp")]
    assert seen["pose"].tolist() == [2, 1, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"comand": "go"}, "did you mean 'command'"),
        ({"world": "flat"}, "need a `task`, or a `command`"),
        ({"command": "blorf the table"}, "makes no task"),
        ({"command": "go to the kitchen and then go to the sofa"}, "words=10"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(WaywordError, match=message):
        gymnasium.make(ENV_ID, words=8).reset(options=options)


def test_stable_baselines_trains_on_it_unchanged():
    env = AttentionMDP(gymnasium.make(ENV_ID, split="one-room", side=11, words=16))
    model = PPO("MultiInputPolicy", env, n_steps=32, batch_size=32, n_epochs=1, seed=0)
    before = model.policy.action_net.weight.clone()
    assert model.learn(32).policy.action_net.weight.ne(before).any()


def test_without_gymnasium_the_import_names_the_extra(monkeypatch):
    path = sys.modules[AttentionMDP.__module__].__file__
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(WaywordError, match=r"needs gymnasium.*\[learn\]"):
        runpy.run_path(path)
