import pytest

from wayword.planner import Plan, satisfies
from wayword.planner.constraints import Do, During, Reach
from wayword.planner.facts import At, On
from wayword.planner.formulas import never
from wayword.policies.agent import PolicyAgent, attempts
from wayword.policies.rollout import play
from wayword.policies.runs import load_policy, shipped_checkpoint
from wayword.policies.sail import follow
from wayword.world import State, load_world


@pytest.fixture(scope="module")
def agent():
    return PolicyAgent()


def test_the_shipped_policy_solves_new_tasks(agent, tasks):
    tried = zip(tasks, attempts(agent.policy, tasks), strict=True)
    assert sum(it.stopped and satisfies(t.world, t.start, it.actions, t.constraint) for t, it in tried) >= 38
    assert shipped_checkpoint("seen").stat().st_size < 5e6


@pytest.mark.parametrize(
    ("name", "text", "constraint"),
    [
        ("flat", "go to the table without stepping on the rug", During(Reach(At("table")), never(At("rug")))),
        ("flat", "put the ball in the basket", Reach(On("ball", "basket"))),
        ("warehouse", "go to the forklift", Reach(At("forklift"))),
    ],
)
def test_it_acts_on_the_words_in_worlds_that_it_never_saw(agent, name, text, constraint):
    world = load_world(name)
    plan = agent.plan(world, world.start, text, Do("WAIT"))
    assert isinstance(plan, Plan)
    assert satisfies(world, world.start, plan.actions, constraint)


def test_its_attention_moves_from_clause_to_clause(agent):
    world = load_world("flat")
    attempt = agent.attempt(world, world.start, "go to the lamp, then go to the plant")
    lamp, plant = map(attempt.words.index, ("lamp", "plant"))
    assert len(attempt.attention) == len(attempt.actions) + 1
    assert [(row[lamp], row[plant]) for row in (attempt.attention[0], attempt.attention[-1])] == [
        (1, 0),
        (0, 1),
    ]


def test_no_words_are_no_crash(agent, corridor):
    assert agent.attempt(corridor.world, corridor.start, "?!").words == ()


def test_the_sail_policy_follows_directions_in_another_map():
    world, sentences = load_world("hallways"), ["turn left", "walk forward twice", "go to the easel"]
    policy = load_policy(shipped_checkpoint("sail"))
    ends = follow(policy, [world] * 3, [world.start] * 3, [text.split() for text in sentences])
    assert ends == [State((0, 2), 0), State((2, 2), 1), State((4, 2), 1)]


def test_the_babyai_policy_and_the_bot_both_solve_their_level():
    pytest.importorskip("minigrid")
    import numpy as np

    from wayword.policies.babyai import Levels, make_level

    envs = [make_level("BabyAI-GoToLocal-v0") for _ in range(8)]
    assert play(
        load_policy(shipped_checkpoint("babyai")), Levels(envs, range(8)), greedy=True
    ).succeeded.all()
    arena, rows = Levels(envs, range(8)), np.arange(8)
    while len(rows):
        rows = rows[~arena.step(rows, arena.advise(rows).motor)[1]]
    assert arena.succeeded.all()
