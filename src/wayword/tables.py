"""CSV as rows of cells that remember their lines, so that every mistake can be located."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from wayword.documents import Node
from wayword.errors import InputError
from wayword.files import read_text

Row = dict[str, Node]


def read_rows(path: Path, columns: Sequence[str] = ()) -> list[Row]:
    """The file must have these columns, and some rows. Column names are in lower case."""
    reader, source = csv.reader(io.StringIO(read_text(path))), str(path)
    filled, rows = (cells for cells in reader if "".join(cells).strip()), []
    try:
        header = [name.strip().lower() for name in next(filled, [])]
        if not set(columns) <= set(header):
            cause = f"the header must name the columns {', '.join(columns)}"
            raise InputError(path, reader.line_num, cause)
        for cells in filled:
            if len(cells) != len(header):
                raise InputError(path, reader.line_num, f"expected {len(header)} values, not {len(cells)}")
            nodes = (Node(cell, source, reader.line_num) for cell in cells)
            rows.append(dict(zip(header, nodes, strict=True)))
    except csv.Error as error:
        raise InputError(path, reader.line_num, f"not valid CSV: {error}") from None
    if not rows:
        raise InputError(path, None, "there are no rows under the header")
    return rows
