"""`noughts serve`: the browser game."""

import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines connect.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="8333, or any free port if that is taken."
        ),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
) -> None:
    """Play and explore in a browser."""
    from noughts.web import server  # FastAPI is slow to load, and only this command needs it.

    with server.listen(host or "127.0.0.1", port) as listener, suppress(KeyboardInterrupt):
        address = server.address_of(listener)
        print(f"Noughts is at {address} (Ctrl-C stops it)", flush=True)
        if not no_open:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever(listener)
