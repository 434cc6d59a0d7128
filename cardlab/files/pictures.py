"""Pictures as data addresses, which show wherever their page does."""

import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

LARGEST_PICTURE = 3_000_000  # bytes. In a class, every phone fetches it at the same moment.
_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def pictures_from(folder: Path) -> Iterator[None]:
    """For a host whose working folder is not the notebook's."""
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


def data_address(source: str) -> str:
    """From a link to a file. A ValueError says why it cannot be shown, in the middle of a line."""
    if re.match(r"(?i)(https?:)?//", source):
        raise ValueError("it is on the web. Save it beside the notebook")
    if not source.startswith("data:"):
        name = unquote(re.split("[?#]", source)[0]).replace("\\", "/")
        file = Path(_folder.get() or "", name)
        if not (kind := picture_type(file.name)):
            raise ValueError("its name does not end as a picture’s does, such as in .png")
        source = f"data:{kind};base64,{_encoded(file.absolute(), file.stat().st_mtime_ns)}"
    if len(source) * 3 / 4 > LARGEST_PICTURE:
        raise ValueError(f"it is over {LARGEST_PICTURE // 10**6} MB. Save a smaller copy")
    return source


def picture_type(name: str) -> str:
    """Such as "image/png", or "" if a browser would not show it."""
    found = re.search(r"\.(a?png|jpe?g|jfif|gif|svg|webp|avif|bmp)$", name.lower())
    spelt = {"jpg": "jpeg", "jfif": "jpeg", "svg": "svg+xml"}
    return f"image/{spelt.get(found[1], found[1])}" if found else ""


@lru_cache(32)
def _encoded(file: Path, _changed: int) -> str:
    with file.open("rb") as opened:
        return b64encode(opened.read(LARGEST_PICTURE + 1)).decode()
