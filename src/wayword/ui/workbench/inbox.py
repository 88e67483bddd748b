"""viser calls back on many threads, while PyBullet and the robot belong to one."""

from __future__ import annotations

import queue
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec

Arguments = ParamSpec("Arguments")


class Inbox:
    def __init__(self, carry_out: Callable[[Callable[[], None]], None]) -> None:
        self._chores: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._carry_out = carry_out

    def posting(self, chore: Callable[Arguments, None]) -> Callable[Arguments, None]:
        """The same function, safe for any thread: a call only leaves it to be done by `attend`."""

        def post(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
            self._chores.put(partial(chore, *args, **kwargs))

        return post

    def attend(self, seconds: float = 0.0) -> None:
        """Do the chores that wait, and those that come within this time."""
        until = time.monotonic() + seconds
        with suppress(queue.Empty):
            while True:
                self._carry_out(self._chores.get(timeout=max(0.0, until - time.monotonic())))
