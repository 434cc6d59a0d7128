"""The class's addresses: its pages, their files and the socket."""

import re
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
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
            (f"{base}(teacher|projector)/", RedirectHandler, _to(f"{room.base_url}{{0}}")),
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
        name = "page.html" if name in ("", "teacher", "projector") else name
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
