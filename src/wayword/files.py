"""Reading and writing whole files."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wayword import limits
from wayword.errors import InputError


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(path, None, f"the file is over the limit of {limits.FILE_BYTES >> 20} MB")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(path, None, "the file is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None


def check_writable(path: Path, *suffixes: str) -> None:
    """Refuse a bad name for an output before the work, not after it."""
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(path, None, f"the name must end in {' or '.join(suffixes)}")
    if path.is_dir():
        raise InputError(path, None, "cannot write: this is a folder")
    if not path.resolve().parent.is_dir():
        raise InputError(path, None, f"cannot write: there is no folder {path.parent}")


def check_new(path: Path, remedy: str = "replace it with --force") -> None:
    if os.path.lexists(path):
        raise InputError(path, None, f"the file exists; {remedy}")


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, None, f"cannot make this folder: {error.strerror}") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix; it takes the place of `path` only once it is whole."""
    target = path.resolve()
    scratch = target.with_name(f".{target.stem}.{os.getpid()}{target.suffix}")
    try:
        yield scratch
        if target.exists():
            scratch.chmod(target.stat().st_mode)
        scratch.replace(target)
    except OSError as error:
        raise InputError(path, None, f"cannot write: {error.strerror or error}") from None
    finally:
        if scratch.exists():
            scratch.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
