"""Lets in only as many connections as the computer can hold. The rest wait their turn.

Past that number, accepting fails for ever on a Mac, and the event loop dies on Windows.
"""

import socket
from collections.abc import Callable

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.iostream import IOStream


class ConnectionLimiter:
    def __init__(self, listener: socket.socket, http: HTTPServer, places: int) -> None:
        self._listener, self._http, self._places = listener, http, places
        self._loop = IOLoop.current()
        self._listening = self._closed = False
        listener.setblocking(False)
        listener.listen(socket.SOMAXCONN)
        self._adjust(0)

    def close(self) -> None:
        self._closed = True
        self._adjust(0)

    def _adjust(self, freed: int) -> None:
        self._places += freed
        wanted = self._places > 0 and not self._closed
        if wanted and not self._listening:
            self._loop.add_handler(self._listener, self._admit, IOLoop.READ)
        elif self._listening and not wanted:
            self._loop.remove_handler(self._listener)
        self._listening = wanted

    def _admit(self, listener: socket.socket, events: int) -> None:
        while self._listening:
            try:
                connection, address = listener.accept()
            except OSError:  # nobody else is waiting, or they gave up
                return
            self._adjust(-1)
            self._http.handle_stream(_Stream(connection, lambda: self._adjust(1)), address)


class _Stream(IOStream):
    def __init__(self, connection: socket.socket, on_close: Callable[[], None]) -> None:
        super().__init__(connection)
        self._on_close = on_close

    def close_fd(self) -> None:
        super().close_fd()
        self._on_close()
