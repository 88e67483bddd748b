import pytest
import torch

from wayword.planner.constraints import During, InOrder, Reach
from wayword.planner.facts import At
from wayword.planner.formulas import never
from wayword.policies.splits import generate_task
from wayword.policies.task import Task
from wayword.world import load_world

torch.set_num_threads(1)

CORRIDOR = """
map: |
  #######
  #.....#
  #.....#
  #######
things:
  - {id: lamp, kind: lamp, at: [5, 1]}
  - {id: rug, kind: rug, at: [2, 2]}
  - {id: mug, kind: mug, color: red, at: [3, 2]}
robot: {at: [1, 1], facing: east}
"""


@pytest.fixture(scope="session")
def tasks():
    return [generate_task("seen", index) for index in range(40)]


@pytest.fixture
def corridor(tmp_path):
    (tmp_path / "corridor.yaml").write_text(CORRIDOR)
    world = load_world(tmp_path / "corridor.yaml")
    constraint = During(InOrder((Reach(At("lamp")), Reach(At("mug")))), never(At("rug")))
    return Task(world, world.start, "go to the lamp, then the mug, avoiding the rug", constraint, horizon=12)
