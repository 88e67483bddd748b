"""Keeps other sites that are open in the user's browser away from the workbench."""

from __future__ import annotations

import ipaddress
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from typing import Any
from unittest.mock import patch
from urllib.parse import parse_qs

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from wayword.errors import WaywordError

Responder = Callable[[ServerConnection, Request], Response | None]


@contextmanager
def guarding(host: str) -> Iterator[None]:
    """Start a viser server inside this. It has no hook for requests, so its call of `serve` is wrapped."""

    def guarded(*arguments: Any, process_request: Responder, **options: Any) -> Any:
        return serve(*arguments, process_request=partial(_respond, host, process_request), **options)

    with patch("websockets.asyncio.server.serve", side_effect=guarded) as wrapped:
        yield
    if not wrapped.called:
        raise WaywordError("this release of viser cannot be closed to other sites; install viser 1.1.1")


def _respond(host: str, viser: Responder, connection: ServerConnection, request: Request) -> Response | None:
    if reason := _objection(request, host, connection.local_address[0]):
        return connection.respond(HTTPStatus.FORBIDDEN, f"{reason}\n")
    if response := viser(connection, request):
        response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return response


def _objection(request: Request, host: str, reached_at: str) -> str | None:
    called = "".join(request.headers.get_all("Host")).lower()
    name = (called if called.endswith("]") else called.rsplit(":", 1)[0]).strip("[]")
    # Any site can point a name of its own at 127.0.0.1, and would then pass for the workbench's page.
    if ipaddress.ip_address(reached_at).is_loopback and not _is_own(name, host):
        return "Open the workbench at the address that `wayword serve` printed."
    if any(origin.lower().partition("://")[2] != called for origin in request.headers.get_all("Origin")):
        return "Only the workbench's own page may connect to it."
    # With ?websocket= or ?playbackPath=, viser's page runs scripts from wherever a link says.
    if parse_qs(request.path.partition("?")[2], keep_blank_values=True).keys() - {"fixedDpr"}:
        return "Open the workbench without the part of the address after the question mark."
    return None


def _is_own(name: str, host: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in ("localhost", host.lower())
    return True
