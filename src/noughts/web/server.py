"""Listening on a port and serving the application."""

import errno
import socket

import uvicorn

from noughts.errors import NoughtsError
from noughts.web.app import create_app
from noughts.words import quoted

DEFAULT_PORT = 8333
_MAX_REQUEST_HEAD = 128 * 1024  # The longest position fits, however it is escaped.


def listen(host: str, port: int | None) -> socket.socket:
    """Take a port. With none asked for, take the usual one or else any that is free."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server(
            (host, DEFAULT_PORT if port is None else port), family=family, backlog=1024
        )
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
            raise NoughtsError(f"Cannot listen on {quoted(host)}: {cause}.") from None
        if port is None:
            return listen(host, 0)
        raise NoughtsError(f"Port {port} is already in use: choose another with --port.") from None
    # Connections inherit this. Without it, each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """Return the address at which a browser on this machine finds the page."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve_forever(listener: socket.socket) -> None:
    """Answer requests until the process is told to stop."""
    config = uvicorn.Config(
        create_app(),
        log_level="error",
        access_log=False,
        http="h11",
        ws="none",
        h11_max_incomplete_event_size=_MAX_REQUEST_HEAD,
    )
    uvicorn.Server(config).run([listener])
