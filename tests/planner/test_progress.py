import pytest

from wayword.planner import satisfies, solve
from wayword.planner.constraints import NOTHING, AnyOrder, Choice, Do, During, InOrder, Reach
from wayword.planner.facts import At, Holding, OnCell
from wayword.planner.formulas import Until, negate, never
from wayword.planner.progress import remainder, steps_done
from wayword.world import load_world, replay

FLAT = load_world("flat")
SOFA, LAMP, TABLE = (Reach(At(name)) for name in ("sofa", "lamp", "table"))


def left_after(actions, constraint):
    return remainder(FLAT, replay(FLAT, FLAT.start, actions), actions, constraint)


@pytest.mark.parametrize(
    "constraint",
    [
        InOrder((SOFA, Do("LEFT"), Do("FORWARD"), LAMP, SOFA)),
        AnyOrder((TABLE, LAMP, InOrder((Reach(Holding("book")), SOFA)))),
        Choice((InOrder((SOFA, TABLE)), InOrder((LAMP, SOFA)))),
        InOrder((During(TABLE, never(At("rug"))), Reach(At("rug")))),
        During(InOrder((LAMP, TABLE)), Until(negate(At("rug")), At("sofa"), weak=True)),
    ],
)
def test_a_shortest_plan_can_be_resumed_anywhere_at_no_cost(constraint):
    whole = solve(FLAT, FLAT.start, constraint).actions
    for done in range(len(whole)):
        before = whole[:done]
        after = solve(FLAT, replay(FLAT, FLAT.start, before)[-1], left_after(before, constraint)).actions
        assert len(before + after) == len(whole)
        assert satisfies(FLAT, FLAT.start, before + after, constraint)
    assert left_after(whole, constraint) == NOTHING


def test_nothing_mends_a_broken_rule_or_a_wrong_move():
    assert left_after(["FORWARD"], During(TABLE, never(OnCell((12, 3))))) is None
    assert left_after(["RIGHT"], InOrder((Do("LEFT"), SOFA))) is None


def test_steps_are_listed_as_they_were_done():
    actions = ["RIGHT", "FORWARD"]
    done = steps_done(FLAT, replay(FLAT, FLAT.start, actions), actions, InOrder((Do("RIGHT"), SOFA, LAMP)))
    assert done == ((1, Do("RIGHT")), (2, SOFA))
