"""Each script presses Ctrl-C itself, on its own process group, so that the moment is exact."""

import subprocess
import sys
import textwrap

import pytest

OPENING = """
import os, signal, sys, time
from pathlib import Path
from wayword.ui.interrupts import ending_quietly

def press():
    os.killpg(0, signal.SIGINT)
    time.sleep(0.01)

if __name__ == "__main__":  # a job that a shell runs in the background inherits an ignored SIGINT
    signal.signal(signal.SIGINT, signal.default_int_handler)
"""
SCRIPTS = {
    "start-up": """
        class Finder:
            def find_spec(self, name, *_):
                if name == "typer":
                    press()
        sys.meta_path.insert(0, Finder())
        sys.argv[1:] = ["grammar", "sample", "-n", "1000000"]
        from wayword.__main__ import main
        main()""",
    "a finaliser": """
        class Doomed:
            def __del__(self):
                press()
        with ending_quietly():
            Doomed()
            time.sleep(600)""",
    "a library that makes another error of it": """
        with ending_quietly():
            try:
                press()
            except KeyboardInterrupt:
                raise SystemError""",
    "the clean-up": """
        with ending_quietly():
            Path("half").touch()
            try:
                press()
            finally:
                press()
                Path("half").unlink()""",
    "a worker's start": """
        from wayword.parallel import parallel_map
        if __name__ != "__main__":
            press()
        else:
            with ending_quietly():
                list(parallel_map(time.sleep, [600] * 9, 2))""",
    "a worker's work": """
        from wayword.parallel import parallel_map
        def work(_):
            press()
            time.sleep(600)
        if __name__ == "__main__":
            with ending_quietly():
                list(parallel_map(work, range(9), 2))""",
    "a film": """
        from PIL import Image
        from wayword.ui.film import write_film
        def frames():
            yield from [Image.new("RGB", (320, 320))] * 9
            press()
        with ending_quietly():
            write_film(frames(), Path("a.mp4"))""",
}


@pytest.mark.parametrize("moment", SCRIPTS)
def test_an_interrupt_leaves_no_traceback_and_no_file(moment, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(OPENING + textwrap.dedent(SCRIPTS[moment]))
    ran = subprocess.run(
        [sys.executable, script],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=120,
    )
    assert (ran.returncode, ran.stderr, list(tmp_path.iterdir())) == (130, "", [script])
