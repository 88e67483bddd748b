"""`data fetch`, against a server of the test's own on loopback."""

import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from wayword.evaluation.corpora import Command, Split, cleanup_commands, temporal_commands
from wayword.evaluation.downloads import CORPORA


@pytest.fixture
def fetch(cli, tmp_path, monkeypatch):
    """Serves these contents as a corpus's files, and fetches it into tmp_path/data."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    root = tmp_path / "served"
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def call(name, *contents):
        for file, content in zip(CORPORA[name].files if contents else (), contents, strict=False):
            path = root / CORPORA[name].source / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content)
        mirror = f"http://127.0.0.1:{server.server_port}"
        return cli("data", "fetch", name, "--data", tmp_path / "data", "--mirror", mirror)

    yield call
    server.shutdown()
    server.server_close()


def test_cleanup_becomes_one_table(fetch, tmp_path):
    status, out, _ = fetch("cleanup", "go, quickly\ngo, quickly\nstay\n", "F R\nF R\nF B\n")
    assert status == 0
    assert "Gopalan" in out
    assert cleanup_commands(tmp_path / "data", Split.ALL) == [
        Command("go, quickly", "F R"),
        Command("stay", "F B"),
    ]


def test_temporal_keeps_three_columns(fetch, tmp_path):
    fetch("temporal", "pattern_type,props,utterance,ltl_formula\nvisit,\"('a',)\",drive to a,F a\n")
    assert temporal_commands(tmp_path / "data", Split.ALL) == [Command("drive to a", "F a", "visit")]


def test_sail_is_checked_and_kept(fetch, tmp_path, monkeypatch):
    checksums = {"Paragraph.xml": hashlib.sha256(b"b").hexdigest()}
    monkeypatch.setitem(CORPORA, "sail", replace(CORPORA["sail"], checksums=checksums))
    assert fetch("sail", *"abcde")[0] == 0
    assert fetch("sail", *"vwxyz")[0] == 0
    kept = {path.name: path.read_text() for path in (tmp_path / "data/sail").iterdir()}
    assert (kept["Paragraph.xml"], kept["map-l.xml"], len(kept)) == ("b", "e", 5)


def test_a_wrong_checksum_leaves_no_file(fetch, tmp_path):
    status, _, error = fetch("sail", *"abcde")
    assert status == 2
    assert "SHA256" in error
    assert not list((tmp_path / "data/sail").iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cleanup"], "404"),
        (["sale"], "sail"),
        (["cleanup", "one\ntwo\n", "F R\n"], "1 formulas do not match 2 commands"),
        (["temporal", "a,b\n1,2\n"], "the header must name"),
    ],
)
def test_failures_are_explained(fetch, arguments, message):
    status, _, error = fetch(*arguments)
    assert status == 2
    assert message in error
