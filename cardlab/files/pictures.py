"""Pictures as data addresses, which show wherever their page does."""

import re
import struct
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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


def pixels_in(address: str) -> int:
    """By its own bytes. It is 0 unless they are those of a PNG, GIF, WebP or JPEG picture."""
    with suppress(ValueError, struct.error):
        width, height = _size(b64decode(address.partition(",")[2]))
        return width * height
    return 0


def _size(data: bytes) -> tuple[int, ...]:
    if data.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith((b"GIF87a", b"GIF89a")):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"RIFF") and data[8:15] == b"WEBPVP8":
        if data[15:16] == b" ":
            return tuple(each % 2**14 for each in struct.unpack_from("<HH", data, 26))
        start, bits = (21, 14) if data[15:16] == b"L" else (24, 24)
        both = int.from_bytes(data[start : start + 6], "little")
        return both % 2**bits + 1, (both >> bits) % 2**bits + 1
    at = 2
    while data.startswith(b"\xff\xd8"):
        marker, length = struct.unpack_from(">HH", data, at)
        if marker in (0xFFC0, 0xFFC1, 0xFFC2):
            return struct.unpack_from(">HH", data, at + 5)
        if not 0xFFC4 <= marker <= 0xFFFE or 0xFFD0 <= marker <= 0xFFDA:
            break
        at += 2 + length
    return 0, 0


@lru_cache(32)
def _encoded(file: Path, _changed: int) -> str:
    with file.open("rb") as opened:
        return b64encode(opened.read(LARGEST_PICTURE + 1)).decode()
