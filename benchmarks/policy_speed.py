"""Steps a second of the batched environment beside Minigrid, and of PPO beside Stable-Baselines3's.

All in processor time on one thread: python benchmarks/policy_speed.py
"""

import time
from functools import partial
from itertools import cycle

import gymnasium
import minigrid  # noqa: F401 (registers its environments)
import numpy as np
import stable_baselines3 as sb3
import torch
from stable_baselines3.common.vec_env import DummyVecEnv

from wayword.policies.batch import STOP_MOTOR, Batch
from wayword.policies.courses import course_of, vocabulary_of
from wayword.policies.env import AttentionMDP, InstructionsEnv
from wayword.policies.ppo import PPO
from wayword.policies.runs import Method, Run, train_policy
from wayword.policies.splits import generate_task
from wayword.policies.training import Schedule


def rate(work):
    began = time.process_time()
    return work() / (time.process_time() - began)


def minigrid_steps(level, count=20_000):
    env = gymnasium.make(level, disable_env_checker=True).unwrapped
    env.reset(seed=0)
    for action in np.random.default_rng(0).integers(6, size=count).tolist():
        if any(env.step(action)[2:4]):
            env.reset()
    return count


def batch_steps(tasks):
    """Random actions other than STOP, with resets and observations."""
    random, batch, rows, count = np.random.default_rng(0), Batch(tasks), np.arange(len(tasks)), 0
    while len(rows):
        batch.view(rows)
        count += len(rows)
        rows = rows[~batch.step(rows, random.integers(STOP_MOTOR, size=len(rows)))[1]]
    return count


class Pooled(gymnasium.Wrapper):
    """Tasks made beforehand, as for our trainer; and the time spent inside the environment."""

    seconds = 0.0

    def __init__(self, tasks):
        super().__init__(AttentionMDP(InstructionsEnv(side=14, entities=32, words=16)))
        self.tasks = tasks

    def reset(self, *, seed=None, options=None):
        return self.timed(partial(self.env.reset, options={"task": next(self.tasks)}))

    def step(self, action):
        return self.timed(partial(self.env.step, action))

    def timed(self, call):
        began = time.process_time()
        result = call()
        Pooled.seconds += time.process_time() - began
        return result


def compare_ppo(tasks):
    course = course_of(tasks.__getitem__, len(tasks), vocabulary_of(tasks), tasks[:1])
    policy, curve = train_policy(Run(method=Method.PPO), course, Schedule(12, record_every=6))
    ours = sum(weights.numel() for weights in policy.parameters())
    print(f"our PPO, {ours:,} weights: {curve[-1]['samples/s']:,.0f} samples/s")

    envs = DummyVecEnv([partial(Pooled, cycle(tasks))] * 64)
    network = {"net_arch": [round(ours / 2 / gymnasium.spaces.flatdim(envs.observation_space)), 64]}
    model = sb3.PPO(
        "MultiInputPolicy", envs, n_steps=64, batch_size=1024, n_epochs=PPO.epochs, policy_kwargs=network
    )
    theirs, count = sum(weights.numel() for weights in model.policy.parameters()), 64 * 64 * 5
    whole = rate(lambda: model.learn(count).num_timesteps)
    print(f"Stable-Baselines3's, {theirs:,} weights: {whole:,.0f} samples/s")
    print(f"  were its environments free: {count / (count / whole - Pooled.seconds):,.0f} samples/s")


def main():
    torch.set_num_threads(1)
    for level in "MiniGrid-Empty-8x8-v0", "BabyAI-GoToLocal-v0":
        print(f"{level}: {rate(partial(minigrid_steps, level)):,.0f} steps/s")
    tasks = [generate_task("seen", index) for index in range(1024)]
    print(f"a batch of {len(tasks)} new tasks: {rate(partial(batch_steps, tasks)):,.0f} steps/s")
    print(f"the same tasks again: {rate(partial(batch_steps, tasks)):,.0f} steps/s")
    compare_ppo([generate_task("one-goal", index) for index in range(1024)])


if __name__ == "__main__":
    main()
