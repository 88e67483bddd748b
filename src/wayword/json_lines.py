"""Files with a JSON object on each line: requests, and demonstrations."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from wayword.errors import WaywordError, suggestion
from wayword.files import read_text

Record = TypeVar("Record", bound=msgspec.Struct)


class BadLine(WaywordError):
    """`fields` are what could be read of it."""

    def __init__(self, cause: str, fields: dict[str, Any]) -> None:
        super().__init__(cause)
        self.fields = fields


def filled_lines(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip())


def read_line(line: str, kind: type[Record], ignored: Collection[str] = (), strict: bool = True) -> Record:
    """Raises BadLine, also for a key that is neither a field nor `ignored`. Unless `strict`, "3" is 3."""
    fields: dict[str, Any] = {}
    try:
        fields = msgspec.json.decode(line, type=dict)
        if unknown := [key for key in fields if key not in kind.__struct_fields__ and key not in ignored]:
            hint = suggestion(unknown[0], kind.__struct_fields__)
            raise BadLine(f"unknown key {unknown[0]!r}; {hint}", fields)
        return msgspec.convert(fields, kind, strict=strict)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadLine(str(error), fields) from None
