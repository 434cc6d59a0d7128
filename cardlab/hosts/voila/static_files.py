"""Send the app's scripts and styles compressed, and let a browser keep them until they change.

A browser may keep a file for good only if its address names its content. Voila's own addresses do
not, so pages ask for them under a stamp of all the files. Anything else is checked on each use.
"""

import gzip
import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from jupyter_server.base.handlers import FileFindHandler
from tornado.web import RequestHandler, StaticFileHandler
from voila.static_file_handler import MultiStaticFileHandler, TemplateStaticFileHandler

from cardlab.hosts.jupyter.scripts import shared_module

SCREENS = "voila/screens.js"
_FOR_GOOD = "max-age=31536000, immutable"


def stamp_of(folders: Iterable[str]) -> str:
    """Changes when any file in the folders does, or the screens' module."""
    stamp = sha256(shared_module().encode())
    for folder in map(Path, folders):
        for path in sorted(folder.rglob("*")):
            if path.suffix != ".map" and path.is_file():
                stamp.update(f"{path.relative_to(folder)}\0".encode() + path.read_bytes())
    return stamp.hexdigest()[:12]


def _send(handler: RequestHandler, plain: bytes, for_good: bool) -> None:
    handler.set_header("Cache-Control", _FOR_GOOD if for_good else "no-cache")
    if "gzip" in handler.request.headers.get("Accept-Encoding", ""):
        handler.set_header("Content-Encoding", "gzip")
        handler.write(_compressed(plain))
    else:
        handler.write(plain)


@lru_cache(maxsize=512)
def _compressed(plain: bytes) -> bytes:
    return gzip.compress(plain, compresslevel=6, mtime=0)


def _whole(file: Path) -> bytes:
    """Voila's script comes with the fifty pieces that it would otherwise fetch one by one."""
    content = file.read_bytes()
    numbers = re.findall(r"\.e\((\d+)\)", content.decode()) if file.name == "voila.js" else ()
    pieces = [file.with_name(f"{number}.voila.js") for number in sorted({*numbers})]
    return b"\n".join([*(each.read_bytes() for each in pieces if each.is_file()), content])


class _LightFiles(StaticFileHandler):
    compute_etag = RequestHandler.compute_etag  # of the bytes sent: a file's date may go back

    async def get(self, path: str, include_body: bool = True) -> None:
        stamp = f"{self.settings['cardlab_stamp']}/"
        self.path = self.parse_url_path(path.removeprefix(stamp))
        found = self.get_absolute_path(self.root, self.path)
        self.absolute_path = self.validate_absolute_path(self.root, found)
        if self.absolute_path is None:  # redirected
            return
        self.set_header("Content-Type", self.get_content_type())
        _send(self, _whole(Path(self.absolute_path)), path.startswith(stamp) or self._named())

    def _named(self) -> bool:
        """Whether the address has the file's own hash, as the template's addresses do."""
        asked = self.get_argument("v", None)
        return asked is not None and asked == self.get_content_version(self.absolute_path or "")


LIGHT_HANDLERS = {
    stock: type(f"Light{stock.__name__}", (_LightFiles, stock), {})
    for stock in (MultiStaticFileHandler, TemplateStaticFileHandler, FileFindHandler)
}


class ScreensModule(RequestHandler):
    """What draws the screens. Elsewhere, each widget has to bring its own copy."""

    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        current = self.get_argument("v", None) == self.settings["cardlab_stamp"]
        _send(self, shared_module().encode(), current)
