from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor

from wayword.errors import WaywordError
from wayword.ui import palette
from wayword.ui.picture import picture_svg, save_picture
from wayword.world import load_world, replay


def test_a_png_shows_the_route(tmp_path):
    def route_pixels(actions):
        world = load_world("hallways")
        save_picture(world, replay(world, world.start, actions), tmp_path / "a.png")
        with Image.open(tmp_path / "a.png") as image:
            counts = {color: count for count, color in image.convert("RGB").getcolors(10**6)}
        return counts[ImageColor.getrgb(palette.ROUTE)]

    assert route_pixels(["FORWARD"] * 5) > route_pixels([]) + 1000


def test_users_text_stays_text():
    world = load_world("flat")
    svg = picture_svg(world, title="<script>$x_{$\x01杯", forbidden=world.grid.mask([(1, 1)]))
    texts = {element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")}
    assert {"<script>$x_{$ 杯", "living room", "locked door", "mug"} <= texts


def test_other_formats_are_refused(tmp_path):
    with pytest.raises(WaywordError, match=r"\.png or \.svg"):
        save_picture(load_world("flat"), [], tmp_path / "a.jpg")
    assert not list(tmp_path.iterdir())
