"""A viser server that listens only where it is told to, serves only its own page, and calls nobody."""

from __future__ import annotations

import io
import socket
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

import viser

from wayword.errors import WaywordError
from wayword.ui.workbench.guard import guarding

FIRST_PORT = 8080


class _PrivateServer(viser.ViserServer):
    def request_share_url(self, verbose: bool = True) -> None:
        """Hiding the share button is not enough: a page could still ask for viser's public tunnel."""


@contextmanager
def serving(host: str, port: int | None) -> Iterator[viser.ViserServer]:
    """Without a port, the first free one from `FIRST_PORT`."""
    _check(host, port or 0)
    with guarding(host), redirect_stdout(io.StringIO()):  # viser prints a banner, even if told not to
        server = _PrivateServer(host, FIRST_PORT if port is None else port, "Wayword", verbose=False)
    try:
        yield server
    finally:
        with redirect_stdout(io.StringIO()):
            server.stop()


def address(server: viser.ViserServer) -> str:
    host = server.get_host()
    return f"http://{f'[{host}]' if ':' in host else host}:{server.get_port()}"


def _check(host: str, port: int) -> None:
    """viser would move to another port unasked, and hang on an address that is not this machine's."""
    try:
        family, *_, where = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(where, family=family).close()
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        place = f"{host!r}, port {port}" if port else repr(host)
        raise WaywordError(f"cannot listen on {place}: {cause}; choose another --port or --host") from None
