"""The predicates that nautical.yaml speaks of."""

import wayword
from wayword.world import State, Thing, World


@wayword.predicate("breakable")
def breakable(world: World, state: State, thing: Thing) -> bool:
    return thing.kind in ("mug", "bottle", "lamp")


@wayword.constraint("inshore")
def inshore(world: World, state: State) -> bool:
    """Within two cells of a wall."""
    x, y = state.cell
    return any(not world.grid.is_floor((x + i, y + j)) for i in range(-2, 3) for j in range(-2, 3))
