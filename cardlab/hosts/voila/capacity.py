"""Keep the app within the sockets that this computer allows one program."""

import asyncio
import socket
import sys
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from cardlab.hosts.serving import most_sockets
from cardlab.text.wording import counted

# The most that a page takes, which is while it loads. Windows counts only those being waited on.
SOCKETS_A_PAGE_ON_WINDOWS = 8
SOCKETS_A_PAGE = SOCKETS_A_PAGE_ON_WINDOWS if sys.platform == "win32" else 24
_OWN_USE = 32
_PLENTY = 60  # pages, for an app that was given no cap


def most_requests() -> int:
    """How many connections may be fetching pages and files at once."""
    return most_sockets() // 4


def pages_allowed(wanted: int | None) -> int:
    """How many pages can be open at once. If that is fewer than wanted, say so."""
    fit = max(1, (most_sockets() - most_requests() - _OWN_USE) // SOCKETS_A_PAGE)
    if fit < (wanted or _PLENTY):
        print(
            f"This computer gives a program {most_sockets()} connections, "
            f"which is enough for only {counted(fit, 'page')} at once.",
            flush=True,
        )
    return min(fit, wanted or fit)


class _PromptStream(IOStream):
    """Sends at once. A click's answer would otherwise wait 40 ms behind the kernel's "busy"."""

    def __init__(self, connection: socket.socket) -> None:
        super().__init__(connection)
        super().set_nodelay(True)

    def set_nodelay(self, value: bool) -> None:
        """Tornado would turn it off again after each request."""


class QueueingServer(HTTPServer):
    """Leaves a crowd waiting in the system's queue, where it takes none of our sockets."""

    def initialize(self, application: Any) -> None:  # type: ignore[override]
        # A browser keeps six spare connections open for minutes, which may keep others waiting.
        scarce = most_requests() < 1000
        super().initialize(application, idle_connection_timeout=5 if scarce else 60)
        self._room = asyncio.Semaphore(most_requests())

    async def admit(self, listener: socket.socket) -> None:
        """Runs until cancelled."""
        listener.setblocking(False)
        listener.listen(socket.SOMAXCONN)
        while True:
            await self._room.acquire()
            try:
                connection, address = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # the visitor has gone already, or there is no socket just now
                self._room.release()
                await asyncio.sleep(0.1)
            else:
                self.handle_stream(_PromptStream(connection), address)

    def on_close(self, server_conn: object) -> None:
        """A connection has ended, or has become a page's WebSocket."""
        super().on_close(server_conn)
        self._room.release()
