"""What a reply and a world look like in Jupyter. They get here through `wayword.display`."""

from __future__ import annotations

from base64 import b64encode

from wayword.robot.reply import Reply
from wayword.ui.markup import Html, tag, verdict, workings
from wayword.ui.picture import picture_svg
from wayword.world import World

_NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or Jupyter would typeset what stands between dollar signs


def to_html(value: Reply | World) -> str:
    parts = (
        _reply(value) if isinstance(value, Reply) else [_image(picture_svg(value, title=value.name), "map")]
    )
    return str(tag("div", *parts, style="display:grid;gap:8px;max-width:760px", class_=_NO_MATHS))


def _reply(reply: Reply) -> list[Html]:
    parts = [verdict(reply.status, reply.message), workings(reply)]
    if reply.actions and reply.world:
        parts.append(_image(picture_svg(reply.world, reply.trace, forbidden=reply.forbidden()), "route"))
    return parts


def _image(svg: str, description: str) -> Html:
    """As an image, a drawing keeps its styles and ids to itself."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return tag("img", src=source, alt=description, style="max-width:100%;max-height:560px;background:white")
