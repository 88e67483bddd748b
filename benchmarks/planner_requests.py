"""Everyday and extreme requests: python benchmarks/planner_requests.py

Times are CPU times, the best of a few runs. The small requests come first, before numba is loaded.
"""

from __future__ import annotations

import random
import time
from collections.abc import Iterator

from wayword.planner import Plan, satisfies, solve
from wayword.planner.constraints import AnyOrder, Constraint, During, InOrder, Reach
from wayword.planner.facts import At, Holding, In, IsOpen, On, OnCell, Region, Within
from wayword.planner.formulas import never
from wayword.world import Layout, State, World, load_world
from wayword.world.generate import generate_world


def requests() -> Iterator[tuple[str, World, State, Constraint]]:
    flat = load_world("flat")
    rooms = {room.name: Region(flat.grid.room_mask(room)) for room in flat.grid.rooms}
    kitchen, bedroom, office = (Reach(In(rooms[name])) for name in ("kitchen", "bedroom", "office"))
    ten = [name for name, thing in flat.things.items() if thing.portable]
    furniture = [name for name in dict.fromkeys(flat.standing.values()) if name not in (*ten, *flat.doors)]
    free = [(x, y) for x in range(20) for y in range(9) if not flat.why_not_stand(Layout(), (x, y))]
    spots = tuple(Reach(OnCell(cell)) for cell in random.Random(0).choices(free, k=500))
    for name, constraint in {
        "the kitchen, avoiding the rug": During(kitchen, never(At("rug"))),
        "the kitchen, then the bedroom": InOrder((kitchen, bedroom)),
        "the office, which is locked": office,
        "pick up a mug": Reach(Holding("red_mug")),
        "put a mug on the sofa": Reach(On("red_mug", "sofa")),
        "a mug from the bedroom to the locked office": Reach(On("blue_mug", "desk")),
    }.items():
        yield name, flat, flat.start, constraint
    holding = flat.start._replace(layout=flat.with_held(Layout(), "book"))
    yield "a held book to the locked office", flat, holding, Reach(On("book", "desk"))
    for name, constraint in {
        "500 goals in order": InOrder(spots),
        "500 goals in any order": AnyOrder(spots),
        "an apple there and back, 100 times": InOrder(
            (Reach(On("apple", "sofa")), Reach(On("apple", "table"))) * 100
        ),
        "12 goals in any order": AnyOrder(tuple(Reach(At(name)) for name in furniture[-12:])),
        "10 things onto the table": AnyOrder(tuple(Reach(On(name, "table")) for name in ten)),
        "10 things into the kitchen": AnyOrder(tuple(Reach(Within(name, rooms["kitchen"])) for name in ten)),
    }.items():
        yield name, flat, flat.start, constraint
    locked = generate_world(64, 64, 1, locked_doors=22)
    yield "the last of 22 locked doors, at 64²", locked, locked.start, Reach(IsOpen(list(locked.doors)[-1]))
    large = generate_world(600, 600, 1, things=9_966, closed_doors=30, locked_doors=2)
    mug, table = (next(name for name in large.things if name.endswith(kind)) for kind in ("mug", "table"))
    yield (
        f"a mug onto a table, among {len(large.things):,} things at 600²",
        large,
        large.start,
        Reach(On(mug, table)),
    )


def main() -> None:
    print("| Request | Actions | Proved shortest | ms |\n| --- | --- | --- | --- |")
    for name, world, start, constraint in requests():
        seconds: list[float] = []
        while len(seconds) < 3 and sum(seconds) < 0.5:
            began = time.process_time()
            plan = solve(world, start, constraint)
            seconds.append(time.process_time() - began)
        assert isinstance(plan, Plan) and satisfies(world, start, plan.actions, constraint)
        proved = "yes" if plan.shortest else "no"
        print(f"| {name} | {len(plan.actions):,} | {proved} | {1e3 * min(seconds):,.1f} |")


if __name__ == "__main__":
    main()
