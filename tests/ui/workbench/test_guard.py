"""Requests as a browser would send them for other sites, to a server of the test's own."""

from contextlib import closing
from http.client import HTTPConnection

import pytest
import viser

from wayword import WaywordError
from wayword.ui.workbench import serving
from wayword.ui.workbench.guard import guarding

SOCKET = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Protocol": f"viser-v{viser.__version__}",
}


@pytest.fixture(scope="module")
def get():
    with serving("127.0.0.1", 0) as server:

        def response(path="/", **headers):
            with closing(HTTPConnection("127.0.0.1", server.get_port())) as connection:
                connection.request("GET", path, headers=headers)
                return connection.getresponse()

        yield response


@pytest.mark.parametrize("host", ["127.0.0.1:8080", "localhost:9000", "LOCALHOST", "[::1]:8080", "[::1]"])
def test_its_own_page_connects_even_through_a_tunnel(get, host):
    assert get(Host=host).status == 200
    assert get(Host=host, Origin=f"http://{host}", **SOCKET).status == 101


@pytest.mark.parametrize(
    "origin", ["https://other.example", "http://127.0.0.1:8081", "http://127.0.0.1:8080.example", "null", ""]
)
def test_another_page_does_not(get, origin):
    assert get(Host="127.0.0.1:8080", Origin=origin, **SOCKET).status == 403


@pytest.mark.parametrize("host", ["other.example:8080", "localhost.example", "127.0.0.1.example:8080", ""])
def test_a_foreign_name_for_loopback_is_refused(get, host):
    assert get(Host=host).status == 403
    assert get(Host=host, Origin=f"http://{host}", **SOCKET).status == 403


@pytest.mark.parametrize("query", ["websocket=x", "fixedDpr=1&playbackPath=x", "%77ebsocket=x", "websocket"])
def test_a_link_cannot_point_the_page_at_another_server(get, query):
    assert get(f"/?{query}").status == 403


def test_the_page_cannot_be_framed(get):
    assert get("/?fixedDpr=1").headers["Content-Security-Policy"] == "frame-ancestors 'none'"


def test_a_server_that_escapes_the_guard_is_an_error():
    with pytest.raises(WaywordError, match="other sites"), guarding("127.0.0.1"):
        pass
