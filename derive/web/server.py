"""Listening, on this computer only."""

import gc
import os
import socket
import threading
import webbrowser
from contextlib import suppress

import uvicorn

from derive.core.errors import InputError
from derive.web.app import application
from derive.web.workers import Workers

HOST, USUAL_PORT = "127.0.0.1", 8000


def serve(port: int | None, time_limit: int, browser: bool) -> None:
    """Serve until Ctrl-C. Port 0 is any free one."""
    gc.set_threshold(700)  # the command puts collection off, which only suits a short run
    listener = _listen(port)
    port = listener.getsockname()[1]
    address = f"http://{HOST}:{port}/"
    workers = Workers(time_limit)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await workers.warm()
            await super().startup(sockets)
            if self.should_exit:
                return
            print(f"Serving on {address} (Ctrl-C stops it)", flush=True)
            if browser:  # opening one may not return until it is closed
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            workers.stop()  # or it would wait for a heavy problem to finish
            await super().shutdown(sockets)

    config = uvicorn.Config(
        application(port, workers),
        loop="asyncio",
        ws="none",
        lifespan="off",
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    with listener, suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        reason = os.strerror(error.errno or 0).lower()
        raise InputError(f"Cannot serve on port {port}: {reason}. Try another --port.") from None
    # Otherwise the body of a short reply waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
