"""The joint policy beside its ablations, after the same rounds of DAgger on the same tasks.

python benchmarks/policy_ablations.py [ROUNDS]
"""

import sys
from dataclasses import replace

import torch

from wayword.policies.courses import TEST_EPISODES, open_course
from wayword.policies.network import Attention, Design
from wayword.policies.runs import Method, train_policy, usual_run

DESIGNS = {
    "joint": Design(),
    "soft attention": Design(Attention.SOFT),
    "no attention": Design(Attention.NONE),
    "joint, no look-ahead": Design(look_ahead=False),
}


def main(rounds=20):
    torch.set_num_threads(1)
    course, (run, schedule) = open_course("seen", None, 0), usual_run("seen", Method.IMITATION)
    schedule = replace(schedule, steps=rounds, record_every=rounds)
    for name, design in DESIGNS.items():
        _, curve = train_policy(replace(run, design=design), course, schedule)
        print(f"{name}: {curve[-1]['success']:.1%} of {TEST_EPISODES} new tasks", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
