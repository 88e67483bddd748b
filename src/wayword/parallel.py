"""The one parallel map."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import socket
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from wayword.errors import WaywordError, require_extra

Item = TypeVar("Item")
Result = TypeVar("Result")


def parallel_map(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    workers: int | None = None,
    cluster: str | None = None,
) -> Iterator[Result]:
    """Yield `function(item)` for each item, in order: on every core, or on the Ray `cluster` at HOST:PORT."""
    if cluster is not None:
        yield from _on_cluster(function, items, cluster)
        return
    workers = min(workers or os.cpu_count() or 1, len(items))
    if workers <= 1:
        yield from map(function, items)
        return
    # Spawned, because a forked copy of torch's or PyBullet's threads can deadlock.
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL)
    )
    try:
        yield from pool.map(function, items, chunksize=max(1, len(items) // (workers * 32)))
    finally:
        pool.shutdown(cancel_futures=True)


def _on_cluster(function: Callable[[Item], Result], items: Sequence[Item], address: str) -> Iterator[Result]:
    """Ray runs a chunk again if its worker dies. Every node needs Wayword, and files at the same paths."""
    require_extra("cluster", "ray")
    _check_address(address)
    import ray

    def run_chunk(chunk: Sequence[Item]) -> list[Result]:
        return [function(item) for item in chunk]

    ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    try:
        size = max(1, len(items) // (32 * max(1, int(ray.cluster_resources().get("CPU", 1)))))
        work = ray.remote(run_chunk)
        for pending in [work.remote(items[first : first + size]) for first in range(0, len(items), size)]:
            yield from ray.get(pending)
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", error)
        raise (
            cause if isinstance(cause, WaywordError) else WaywordError(f"on the cluster: {cause!r}")
        ) from None
    finally:
        ray.shutdown()


def _check_address(address: str) -> None:
    """Left to itself, Ray retries a wrong address for minutes."""
    host, _, port = address.rpartition(":")
    if not host or not port.isdecimal() or len(port) > 5 or int(port) >= 2**16:
        raise WaywordError(
            f"a cluster's address is HOST:PORT, as `ray start --head` prints it, not {address!r}"
        )
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=5).close()
    except (OSError, ValueError) as error:
        raise WaywordError(f"no Ray cluster answers at {address}: {error}") from None
