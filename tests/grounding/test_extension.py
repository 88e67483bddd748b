import pytest

import wayword
from wayword.grounding.registry import PREDICATES
from wayword.planner import satisfies
from wayword.world import Room


@pytest.fixture
def robot(tmp_path):
    declared = set(PREDICATES)

    @wayword.predicate("snug")
    def snug(world, state, room: Room):
        return world.grid.room_mask(room).sum() <= 30

    @wayword.constraint("off_column")
    def off_column(world, state, column: int):
        return state.cell[0] != column

    @wayword.constraint("faulty")
    def faulty(world, state):
        return 1 / 0

    (path := tmp_path / "pack.yaml").write_text(
        "words: {ADJ: {snug: snug}}\nphrases:\n- {say: faultily, term: '\\a.always(a, faulty(you))'}\n"
        'rules: |\n  %extend manner: "off column" NUMBER //= \\a.always(a, off_column(you, $1))\n'
    )
    yield wayword.Robot(physics=False, packs=[path])
    for name in PREDICATES.keys() - declared:
        del PREDICATES[name]


def test_a_predicate_picks_referents(robot):
    assert robot.plan("which rooms are snug?").answer == ["kitchen"]
    assert robot.plan("go to the snug room").actions == robot.plan("go to the kitchen").actions


def test_planner_and_checker_honour_a_constraint(robot):
    free, bound = robot.plan("go to the ball"), robot.plan("go to the kitchen off column 7")
    assert bound.status == "impossible"  # every way there crosses that column
    assert not satisfies(robot.world, robot.state, robot.plan("go to the kitchen").actions, bound.constraint)
    assert robot.plan("go to the ball off column 7").actions == free.actions != []


def test_a_function_that_fails_is_named(robot):
    with pytest.raises(wayword.WaywordError, match=r"'faulty' failed.*ZeroDivisionError"):
        robot.plan("go to the kitchen faultily")


@pytest.mark.parametrize(
    ("name", "function", "cause"),
    [
        ("near", lambda world, state, x: True, "own predicates"),
        ("Too Hot", lambda world, state, x: True, "lower-case"),
        ("hot", lambda x: True, "must take"),
    ],
)
def test_a_bad_declaration_is_refused(name, function, cause):
    with pytest.raises(wayword.WaywordError, match=cause):
        wayword.predicate(name)(function)
