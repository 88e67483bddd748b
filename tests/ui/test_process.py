"""What only a real process shows: its imports, and an interrupt."""

import json
import signal
import subprocess
import sys

# A job that a shell runs in the background inherits an ignored SIGINT.
SCRIPT = """if True:
    import signal
    from wayword.__main__ import main
    signal.signal(signal.SIGINT, signal.default_int_handler)
    main()"""
MAIN = [sys.executable, "-c", SCRIPT]


def test_help_and_plan_need_no_heavy_library():
    script = """if True:
        import sys
        from wayword.ui.cli import build_app
        from wayword import Robot
        build_app([])
        Robot().plan("go to the kitchen")
        heavy = {"torch", "viser", "pybullet", "numba", "matplotlib", "gymnasium"}
        print(sorted(heavy & set(sys.modules)))"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_an_interrupt_leaves_no_traceback(tmp_path):
    requests = tmp_path / "requests.jsonl"
    requests.write_text((json.dumps({"text": "go to the office"}) + "\n") * 100)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MAIN, "batch", requests, "--physics"], **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert (process.returncode, errors) == (130, "")
