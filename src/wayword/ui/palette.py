"""The colours that the terminal map and the picture share."""

from __future__ import annotations

from PIL import ImageColor

from wayword.world import Grid, Thing

WALL, FLOOR, UNKNOWN, INK = "#4a5160", "#f4f1ea", "#c3c7cf", "#22262e"
ROUTE, FORBIDDEN = "#1558d6", "#d92d20"

_ROOMS = ("#fbe9c6", "#d9ecd4", "#dbe6f6", "#f3dce6", "#e4dff4", "#d3ecec", "#f7dfcf", "#e9ebc8")
_NAMED = {
    **{"red": "#d9483b", "green": "#4b9b55", "blue": "#3f7fd6", "yellow": "#efc531", "brown": "#8d5f3c"},
    **{"purple": "#8a5bc0", "orange": "#ee8d2f", "black": "#30333a", "white": "#ffffff"},
    **{"brick": "#b5543c", "wood": "#b98b55", "grass": "#6aae4f", "flower": "#e585b7", "rose": "#e585b7"},
    **{"concrete": "#a5a8ad", "gravel": "#6f6a63", "stone": "#6f6a63", "honeycomb": "#efc531"},
}
_KINDS = {"door": "#b07a3f", "plant": "#4b9b55", "person": "#e0906f", "lamp": "#f0d264", "key": "#d9ae2b"}


def named(name: str | None, default: str) -> str:
    """The colour of a colour word or a flooring, as `#rrggbb`."""
    if name in _NAMED:
        return _NAMED[name]
    css = (name or "").replace(" ", "")
    return _hex(ImageColor.getrgb(css)) if css in ImageColor.colormap else default


def pale(color: str, white: float = 0.7) -> str:
    return _hex(tuple(round(part + (255 - part) * white) for part in ImageColor.getrgb(color)))


def ink_on(color: str) -> str:
    """Dark or white, whichever can be read on that colour."""
    red, green, blue = ImageColor.getrgb(color)[:3]
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#ffffff"


def floor_colors(grid: Grid) -> list[str]:
    """Indexed by `grid.room_index`: the last is for floor in no room."""
    own = [named(room.color, "") for room in grid.rooms]
    return [*(pale(color) if color else _ROOMS[i % len(_ROOMS)] for i, color in enumerate(own)), FLOOR]


def hall_color(floor: str | None) -> str:
    return pale(named(floor, FLOOR), 0.35)


def thing_color(thing: Thing) -> str:
    usual = "#d8c3a5" if thing.walkable else "#c9a273" if thing.holds_things else "#9aa3b2"
    return named(thing.color, _KINDS.get(thing.kind, "#e8e4da" if thing.portable else usual))


def _hex(rgb: tuple[int, ...]) -> str:
    return "#{:02x}{:02x}{:02x}".format(*rgb)
