"""The class's addresses (its pages, their files and the socket), and who may connect to them."""

import re
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.iostream import IOStream
from tornado.web import Application, HTTPError, RedirectHandler, RequestHandler
from tornado.websocket import WebSocketHandler

from cardlab.classroom import _limits as limits
from cardlab.classroom.room import Room
from cardlab.screens.assets import modules, styles
from cardlab.ui.portable_css import portable

_STATIC = Path(__file__).parent / "static"
_IDLE_SECONDS = 3  # browsers open connections that they never use
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self' ws: wss:; frame-ancestors 'none'"
)
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


def web_server(room: Room, socket: type[WebSocketHandler], **given: object) -> HTTPServer:
    files = {path.name: path.read_text("utf-8") for path in _STATIC.glob("*.*")} | modules()
    own = "".join(files.pop(path.name) for path in sorted(_STATIC.glob("*.css")))
    files["class.css"] = styles() + portable(own)
    base = re.escape(room.base_url)
    app = Application(
        [
            (f"{base}socket", socket, given),
            (
                f"{base}(teacher|projector|gradebook)/",
                RedirectHandler,
                _to(f"{room.base_url}{{0}}"),
            ),
            (f"{base}(.*)", Files, {"files": files, "home": room.base_url}),
            (f"(?:{base[:-1]}|/)", RedirectHandler, _to(room.base_url)),
            ("(.*)", Files, {"files": {}, "home": room.base_url}),
        ],
        compress_response=True,
        websocket_max_message_size=16 * limits.LARGEST_MESSAGE,
        websocket_ping_interval=20,  # which also stops a proxy from closing a quiet connection
    )
    return HTTPServer(
        app,
        max_body_size=limits.LARGEST_MESSAGE,
        idle_connection_timeout=_IDLE_SECONDS,
        body_timeout=_IDLE_SECONDS,
    )


def _to(path: str) -> dict[str, object]:
    return {"url": path, "permanent": False}


class Files(RequestHandler):
    def initialize(self, files: dict[str, str], home: str) -> None:
        self._files, self._home = files, home

    def set_default_headers(self) -> None:
        self.set_header("Connection", "close")  # or each browser would keep six open

    def get(self, name: str) -> None:
        name = "page.html" if name in ("", "teacher", "projector", "gradebook") else name
        if name not in self._files:
            raise HTTPError(404)
        self.set_header("Content-Type", f"{_TYPES[Path(name).suffix]}; charset=utf-8")
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Cache-Control", "no-cache")
        self.write(self._files[name])

    def write_error(self, status_code: int, **details: Any) -> None:
        self.write(
            '<!doctype html><html lang="en"><title>cardlab</title>'
            f'<p>There is no such page. <a href="{self._home}">Join the class</a>'
        )


class ConnectionLimiter:
    """Lets in only as many connections as the computer can hold. The rest wait their turn.

    Past that number, accepting fails for ever on a Mac, and the event loop dies on Windows.
    """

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
