"""The one parallel map."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import socket
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import TypeVar

from wayword.errors import WaywordError, require_extra

Item = TypeVar("Item")
Result = TypeVar("Result")

_LARGEST_CHUNK = 200  # so that results keep coming, and little of a long job is in memory


def parallel_map(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    workers: int | None = None,
    cluster: str | None = None,
) -> Iterator[Result]:
    """Yield `function(item)` for each item, in order: on every core, or on the Ray `cluster` at HOST:PORT."""
    if cluster is not None:
        return _on_cluster(function, items, cluster)
    workers = min(workers or os.cpu_count() or 1, len(items))
    return _on_cores(function, items, workers) if workers > 1 else map(function, items)


def _chunks(items: Sequence[Item], workers: int) -> list[Sequence[Item]]:
    size = min(max(1, len(items) // (32 * workers)), _LARGEST_CHUNK)
    return [items[first : first + size] for first in range(0, len(items), size)]


def _on_cores(function: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[Result]:
    """SIGINT kills a worker only while it works: starting, it would print a traceback, and sending, it would
    leave half a message that the pool waits on for ever."""
    pending: deque[Future[list[Result]]] = deque()
    started: set[BaseProcess] = set()
    # Spawned, because a forked copy of torch's or PyBullet's threads can deadlock.
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL)
    )

    def start() -> None:
        _hold_interrupts(True)  # the workers inherit this
        others = set(multiprocessing.active_children())
        pending.extend(pool.submit(_work, function, chunk) for chunk in _chunks(items, workers))
        started.update(set(multiprocessing.active_children()) - others)

    try:
        with ThreadPoolExecutor(1) as starter:  # Python interrupts only the main thread
            starter.submit(start).result()
        while pending:
            yield from pending[0].result()
            pending.popleft()
    except BrokenExecutor:
        raise WaywordError("a worker process died; if memory ran out, use fewer --workers") from None
    finally:
        for worker in started.intersection(multiprocessing.active_children()) if pending else ():
            assert worker.pid
            with suppress(ProcessLookupError):
                os.kill(worker.pid, signal.SIGINT)
        pool.shutdown()


def _work(function: Callable[[Item], Result], chunk: Sequence[Item]) -> list[Result]:
    _hold_interrupts(False)
    try:
        return [function(item) for item in chunk]
    finally:
        _hold_interrupts(True)


def _hold_interrupts(held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGINT])


def _on_cluster(function: Callable[[Item], Result], items: Sequence[Item], address: str) -> Iterator[Result]:
    """Ray runs a chunk again if its worker dies. Every node needs Wayword, and files at the same paths."""
    check_cluster(address)
    import ray

    def run_chunk(chunk: Sequence[Item]) -> list[Result]:
        return [function(item) for item in chunk]

    ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    try:
        chunks = _chunks(items, max(1, int(ray.cluster_resources().get("CPU", 1))))
        work = ray.remote(run_chunk)
        for pending in [work.remote(chunk) for chunk in chunks]:
            yield from ray.get(pending)
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", error)
        raise (
            cause if isinstance(cause, WaywordError) else WaywordError(f"on the cluster: {cause!r}")
        ) from None
    finally:
        ray.shutdown()


def check_cluster(address: str) -> None:
    """Left to itself, Ray retries a wrong address for minutes."""
    require_extra("cluster", "ray")
    host, _, port = address.rpartition(":")
    if not host or not port.isdecimal() or len(port) > 5 or int(port) >= 2**16:
        raise WaywordError(
            f"a cluster's address is HOST:PORT, as `ray start --head` prints it, not {address!r}"
        )
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=5).close()
    except (OSError, ValueError) as error:
        raise WaywordError(f"no Ray cluster answers at {address}: {error}") from None
