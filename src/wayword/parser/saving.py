"""Add entries to a pack's file, keeping all that it held."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString as Quoted
from ruamel.yaml.util import load_yaml_guess_indent

from wayword.documents import parse_document
from wayword.errors import InputError
from wayword.files import read_text, write_text
from wayword.parser.pack import FORMAT, Lesson, Pack, Synonym, read_pack


def check_target(path: Path) -> str:
    """The text to add to. Raises InputError if the file is there and is not a pack."""
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(path, None, "a pack's name ends in .yaml")
    if not path.resolve().parent.is_dir():
        raise InputError(path, None, "its folder does not exist")
    text = read_text(path) if path.exists() else ""
    if not re.search(r"^\s*(?!---)[^#\s]", text, re.MULTILINE):
        text = f"{text.rstrip()}\nformat: {FORMAT}\n".lstrip()
    _pack(text, path)
    return text


def save_lessons(lessons: Sequence[Lesson], path: Path) -> int:
    """Write the file whole or not at all. Gives the number of lessons that it did not hold yet."""
    text = check_target(path)
    held = _entries(_pack(text, path))
    new = [lesson for lesson in lessons if not _holds(held, lesson)]
    if new or not path.exists():
        longer = _extended(text, new, path)
        comments = re.findall(r"(?:^|(?<=\s))#.*\S", text, re.MULTILINE)
        kept = _entries(_pack(longer, path))
        if not all(x in longer for x in comments) or not {*held, *map(_unplaced, new)} <= {*kept}:
            raise InputError(
                path, None, "cannot add to this file and keep all that it holds; save to a new one"
            )
        write_text(path, longer)
    return len(new)


def _pack(text: str, path: Path) -> Pack:
    return read_pack(parse_document(text, str(path)))


def _unplaced(lesson: Lesson) -> Lesson:
    return lesson._replace(file="", line=0)


def _entries(pack: Pack) -> list[Lesson]:
    return [*map(_unplaced, pack.synonyms), *map(_unplaced, pack.phrases)]


def _holds(held: list[Lesson], lesson: Lesson) -> bool:
    """Of several phrases with one wording, the last counts."""
    same = [x for x in held if x.say == lesson.say]
    return _unplaced(lesson) in (same if isinstance(lesson, Synonym) else same[-1:])


def _extended(text: str, lessons: Sequence[Lesson], path: Path) -> str:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width, yaml.explicit_start = True, 4096, text.startswith("---")
    try:
        _, indent, dash = load_yaml_guess_indent(text)
        root = yaml.load(text)
    except YAMLError as error:
        raise InputError(path, None, f"cannot add to this file: {error}") from None
    yaml.indent(mapping=2, sequence=4 if dash is None else indent, offset=2 if dash is None else dash)
    for lesson in lessons:
        _add(root, lesson)
    yaml.dump(root, out := io.StringIO())
    return out.getvalue()


def _add(root: Any, lesson: Lesson) -> None:
    if isinstance(lesson, Synonym):
        synonyms = _section(root, "synonyms", CommentedMap())
        _list(synonyms, _scalar(lesson.means), flow=True).append(_scalar(lesson.say))
        return
    key, meaning = ("means", lesson.means) if lesson.means else ("term", lesson.formula)
    entry = CommentedMap({"say": Quoted(lesson.say), key: Quoted(str(meaning))})
    entry.fa.set_flow_style()
    _list(root, "phrases", flow=False).append(entry)


def is_plain_scalar(words: str) -> bool:
    """Whether YAML reads these words as text without quotes."""
    return words.replace(" ", "").isalpha() and words != "null"


def _scalar(words: str) -> str:
    return words if is_plain_scalar(words) else Quoted(words)


def _key(table: Any, name: str) -> Any:
    """The key as the file spells it, in whatever case."""
    return next((key for key in table if str(key).lower() == name), name)


def _section(table: Any, name: str, empty: Any) -> Any:
    if table.get(key := _key(table, name)) is None:
        table[key] = empty
    return table[key]


def _list(table: Any, name: str, flow: bool) -> Any:
    """The list under a key, made from nothing or from a lone value if need be."""
    if not isinstance(value := table.get(key := _key(table, name)), list):
        table[key] = CommentedSeq([] if value is None else [x.strip() for x in str(value).split(",")])
        if flow:
            table[key].fa.set_flow_style()
    return table[key]
