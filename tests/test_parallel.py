import json
import multiprocessing
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from wayword.errors import WaywordError
from wayword.parallel import parallel_map


@pytest.mark.parametrize("workers", [1, 2])
def test_results_keep_their_order(workers):
    assert list(parallel_map(abs, range(0, -9, -1), workers)) == list(range(9))


def test_an_error_stops_the_other_workers():
    with pytest.raises(ValueError, match="non-negative"):
        list(parallel_map(time.sleep, [-1, 600, 600], 2))
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_reported():
    with pytest.raises(WaywordError, match="worker process died"):
        list(parallel_map(os._exit, [1, 1], 2))


@pytest.mark.parametrize("address", ["", "auto", "local", ":6379", "127.0.0.1:99999"])
def test_a_cluster_needs_a_host_and_a_port(address):
    pytest.importorskip("ray")
    with pytest.raises(WaywordError, match="HOST:PORT"):
        list(parallel_map(abs, [1], cluster=address))


def test_a_cluster_that_is_not_there_is_named():
    pytest.importorskip("ray")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(WaywordError, match=f"no Ray cluster answers at {address}"):
            list(parallel_map(abs, [1], cluster=address))


@pytest.mark.skipif(
    not os.environ.get("WAYWORD_TEST_RAY"), reason="starts Ray: set WAYWORD_TEST_RAY=1, on Linux"
)
def test_two_nodes_give_the_local_results_even_if_a_worker_is_killed(tmp_path):
    # Namespaces of its own: loopback is the only network, and no process outlives the test.
    sealed = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
    script = [sys.executable, Path(__file__).with_name("ray_cluster.py"), tmp_path]
    subprocess.run([*sealed, "sh", "-c", 'ip link set lo up && "$@"', "sh", *script], check=True, timeout=500)
    found = json.loads((tmp_path / "found.json").read_text())
    assert found["nodes"] == 2
    assert (tmp_path / "killed").exists()
    assert found["squares"] == [number**2 for number in range(20)]
    assert found["refusal"] == "not 3"
    assert found["cluster"] == found["local"]
    assert len(found["local"]["tasks"].splitlines()) == 6
