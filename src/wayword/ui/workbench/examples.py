"""Commands to try in a world."""

from __future__ import annotations

from wayword.world import World

_BUNDLED = {
    "flat": [
        "go to the kitchen without stepping on the rug",
        "bring me the mug",
        "put the red mug on the desk",
        "put the mug on the table on the sofa",
        "pick up the striped bottle",
        "stand near the lamp",
        "where is the key?",
        "go to the office without entering the hallway",
    ],
    "warehouse": [
        "put the red crate on the pallet, avoiding the spill",
        "bring me the crate",
        "bring me the parcel",
        "stand between the barrel and the box",
        "how many crates are there?",
    ],
    "hallways": [
        "go to the easel",
        "head to the end of the hall and turn right",
        "take the blue hall to the flowered hall, turn right and go to the chair",
    ],
}


def examples(name: str, world: World) -> list[str]:
    """A user's own world gets commands about its first room and its first portable thing."""
    if name in _BUNDLED:
        return _BUNDLED[name]
    kinds = [thing.kind for thing in world.things.values() if thing.portable][:1]
    return [
        *(f"go to the {room.name}" for room in world.grid.rooms[:1]),
        *(f"{verb} the {kind}" for kind in kinds for verb in ("pick up", "where is")),
        "turn around",
        "what can you do?",
    ]
