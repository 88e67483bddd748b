"""A request on a line of JSON, as `batch` and `compare` take it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from wayword.errors import WaywordError, suggestion
from wayword.files import read_text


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


def filled_lines(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip())


def read_request(line: str) -> Request | BadRequest:
    fields: dict[str, Any] = {}
    try:
        fields = msgspec.json.decode(line, type=dict)
        for key in fields.keys() - Request.__struct_fields__:
            raise WaywordError(f"unknown key {key!r}; {suggestion(key, Request.__struct_fields__)}")
        return msgspec.convert(fields, Request)
    except (msgspec.DecodeError, RecursionError, WaywordError) as error:
        return BadRequest(str(error), fields.get("id"), fields.get("dialogue"))
