import numpy as np
import pytest

from wayword.errors import WaywordError
from wayword.interop.minigrid import MissionAgent
from wayword.interop.minigrid.mission import Description, Task, read_mission

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("minigrid")


def described(words, side=None):
    return Description(frozenset(words.split()), side)


def test_after_reverses_whole_groups_and_a_side_belongs_to_its_noun():
    text = "put a ball next to the key on your left and open a door after you go to the red box behind you"
    assert read_mission(text) == [
        [Task("move", described("red box", 2))],
        [Task("put", described("ball"), described("key", 3)), Task("open", described("door"))],
    ]


@pytest.mark.parametrize(
    "level",
    [
        "GoToObjS4-v0",  # it may start facing its goal
        "OpenDoorLoc-v0",  # sides
        "OpenDoorsOrderN4Debug-v1",  # a wrong door ends it
        "PickupDistDebug-v0",  # so does a wrong thing; "object" is any
        "KeyInBox-v0",
        "PutNextS5N2Carrying-v1",
        "BlockedUnlockPickup-v0",
        "UnlockToUnlock-v0",
        "KeyCorridorS3R3-v0",
        "MoveTwoAcrossS8N9-v0",
        "MiniBossLevel-v0",
        "BossLevel-v0",
    ],
)
def test_it_solves(level):
    env = gymnasium.make(f"BabyAI-{level}")
    for seed in range(12, 20):
        (observation, _), agent, over = env.reset(seed=seed), MissionAgent(), False
        while not over:
            observation, reward, terminated, truncated, _ = env.step(agent.act(observation))
            over = terminated or truncated
        assert reward > 0, (seed, observation["mission"])


def corridor(mission, ahead):
    image = np.zeros((7, 7, 3), np.uint8)
    image[2:5, 5:, 0] = 2
    image[3, 5:] = ahead, (1, 0, 0)
    return {"image": image, "direction": 0, "mission": mission}


def test_an_open_door_is_shut_and_opened_again():
    agent, observation = MissionAgent(), corridor("open the red door", (4, 0, 0))
    assert [agent.act(observation) for _ in range(3)] == [5, 5, 6]


def test_other_observations_are_refused():
    with pytest.raises(WaywordError, match="not a BabyAI mission"):
        MissionAgent().act(corridor("get to the green goal square", (1, 0, 0)))
    with pytest.raises(WaywordError, match="7 × 7 × 3"):
        MissionAgent().act(
            {"image": np.zeros((56, 56, 3), np.uint8), "direction": 0, "mission": "open a door"}
        )
