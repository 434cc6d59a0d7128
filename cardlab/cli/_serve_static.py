"""`cardlab serve` for a static folder, which needs only its files handed out."""

import argparse
import asyncio
import re
import socket
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RedirectHandler, StaticFileHandler

from cardlab.cli._serve import audience
from cardlab.hosts.ports import APP_PORT, listen, local_address
from cardlab.hosts.signals import run_until_stopped, set_verbose

# Windows' registry can give these wrongly, and a browser then refuses them.
_KINDS = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


class _Files(StaticFileHandler):
    def parse_url_path(self, url_path: str) -> str:
        if re.search(r"(^|[/\\])\.", url_path):  # such as .git
            raise HTTPError(404)
        return super().parse_url_path(url_path)

    def get_content_type(self) -> str:
        return _KINDS.get(Path(self.absolute_path or "").suffix) or super().get_content_type()

    def set_extra_headers(self, path: str) -> None:
        never_changes = path.startswith(("app", "runtime"))
        self.set_header("Cache-Control", "max-age=31536000" if never_changes else "no-cache")

    def write_error(self, status_code: int, **details: Any) -> None:
        page = Path(self.root, "404.html")
        self.finish(page.read_bytes() if status_code == 404 and page.is_file() else None)


def serve_static(folder: Path, args: argparse.Namespace) -> None:
    set_verbose(args.verbose)
    with listen(args.port, usual=APP_PORT, host=args.host) as listener:
        host, port = listener.getsockname()
        print(audience(host, f":{port}{args.base_url}", args.behind_proxy))
        address = f"http://{local_address(host)}:{port}{args.base_url}"
        asyncio.run(_serve(folder, listener, args.base_url, address))


async def _serve(folder: Path, listener: socket.socket, base: str, address: str) -> None:
    files = {"path": str(folder), "default_filename": "index.html"}
    routes: Any = [
        (f"{re.escape(base)}(.*)", _Files, files),
        (".*", RedirectHandler, {"url": base, "permanent": False}),
    ]
    listener.setblocking(False)
    HTTPServer(Application(routes)).add_socket(listener)
    await run_until_stopped("The static site", address)
