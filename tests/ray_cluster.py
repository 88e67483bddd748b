"""Start a two-node Ray on loopback and print what `parallel_map` gives on it. See test_parallel.py."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from wayword.errors import WaywordError
from wayword.parallel import parallel_map


def square(marker, number):
    """The first worker that is given 7 is killed."""
    if number == 7 and not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return number**2


def refuse(number):
    raise WaywordError(f"not {number}")


def silence_ray(home):
    """With statistics off, Ray still asks cloud metadata services unless it finds a cluster file, posts that
    statistics are off, and finds its own address by aiming a socket at a public one."""
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    sink = HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler)
    threading.Thread(target=sink.serve_forever, daemon=True).start()
    os.environ.update(
        HOME=str(home),
        RAY_USAGE_STATS_ENABLED="0",
        RAY_USAGE_STATS_REPORT_URL=f"http://127.0.0.1:{sink.server_port}/",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
    )


def wayword(*arguments):
    command = [sys.executable, "-c", "from wayword.ui.cli import main; main()", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def main(home):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this where there is only loopback"
    silence_ray(home)
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 80 * 2**20}
    cluster = Cluster(initialize_head=True, head_node_args={**node, "include_dashboard": False})
    try:
        cluster.add_node(**node)
        found = {"nodes": len(cluster.list_all_nodes())}
        found["squares"] = list(
            parallel_map(partial(square, home / "killed"), range(20), cluster=cluster.address)
        )
        try:
            list(parallel_map(refuse, [3], cluster=cluster.address))
        except WaywordError as error:
            found["refusal"] = str(error)
        for name, where in ("local", ["--workers", "1"]), ("cluster", ["--cluster", cluster.address]):
            scores = json.loads(wayword("compare", "--split", "seen", "--episodes", "6", "--json", *where))
            figures = {who: {**it, "latency_ms": None} for who, it in scores["splits"]["seen"].items()}
            found[name] = {"tasks": wayword("tasks", "--count", "6", *where), "compare": figures}
        (home / "found.json").write_text(json.dumps(found))
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
