"""Ctrl-C ends the process with status 130, after every `finally` has run and with no traceback.

Python's own handler falls short of that. Raised inside an import, KeyboardInterrupt becomes an ImportError
or aborts a C library; in a finaliser it is printed and dropped; and a second one cuts the clean-up short.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_AGAIN_SECONDS = 0.05
_PATIENCE_SECONDS = 10.0  # after which even an import or a clean-up is interrupted


@contextmanager
def ending_quietly() -> Iterator[None]:
    """For the whole life of a process: afterwards Ctrl-C is ignored, so that Python shuts down in peace."""
    pressed_at: float | None = None
    ended = False

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal pressed_at
        if ended:
            return
        if pressed_at is None:
            pressed_at = time.monotonic()
            sys.unraisablehook = lambda _: None
            threading.Thread(target=insist, daemon=True).start()
        if time.monotonic() - pressed_at > _PATIENCE_SECONDS or not (_importing(frame) or _cleaning_up()):
            raise KeyboardInterrupt

    def insist() -> None:
        time.sleep(_AGAIN_SECONDS)
        while not ended:
            os.kill(os.getpid(), signal.SIGINT)
            time.sleep(_AGAIN_SECONDS)

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is for a shell's background job
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        ended = True
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if pressed_at is not None:
            sys.exit(130)  # whatever a library made of the interrupt


def _importing(frame: FrameType | None) -> bool:
    while frame and "importlib._bootstrap" not in frame.f_code.co_filename:
        frame = frame.f_back
    return frame is not None


def _cleaning_up() -> bool:
    error = sys.exception()
    while error and not isinstance(error, KeyboardInterrupt | GeneratorExit):
        error = error.__context__
    return error is not None
