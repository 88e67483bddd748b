"""A request on a line of JSON, as `batch` and `compare` take it."""

from __future__ import annotations

from typing import Any

import msgspec

from wayword.json_lines import BadLine, read_line


class Request(msgspec.Struct):
    text: str
    id: Any = None
    world: str | None = None
    start: tuple[int, int, str] | None = None
    dialogue: str | int | None = None


class BadRequest(msgspec.Struct):
    """It keeps what it can, so that the refusal has the line's id and its place in a dialogue."""

    cause: str
    id: Any = None
    dialogue: Any = None


def read_request(line: str) -> Request | BadRequest:
    try:
        return read_line(line, Request)
    except BadLine as bad:
        return BadRequest(str(bad), bad.fields.get("id"), bad.fields.get("dialogue"))
