"""The screens, hosted by the visitor's own browser: Python runs there, in a Web Worker."""

import os
import random
import sys
import zlib
from collections.abc import Callable, Mapping
from importlib import invalidate_caches
from pathlib import Path
from types import SimpleNamespace
from typing import Any

STATIC = Path(__file__).with_name("static")


def static_files() -> dict[str, bytes]:
    """What a page needs beside it, by name. It links to screens.css, and starts from page.js."""
    from cardlab.screens.assets import modules, styles  # the worker has no use for these

    texts = modules() | {path.name: path.read_text("utf-8") for path in sorted(STATIC.glob("*.js"))}
    del texts["early.js"]  # it is written into the page
    texts["screens.css"] = styles() + (STATIC / "waiting.css").read_text("utf-8")
    return {name: text.encode() for name, text in texts.items()}


def start_afresh() -> None:
    """Forget what a snapshot of Python's memory holds of the page that made it."""
    sys.path_importer_cache.clear()  # which lists folders as they were
    random.seed()


def inflated(deflated: Any) -> bytes:
    """`deflated` is a Uint8Array."""
    return zlib.decompress(deflated.to_bytes(), -zlib.MAX_WBITS)


def fetch_on_import(zips: Mapping[str, str], unpack: Callable[[str], object]) -> None:
    """Fetch a large package when it is first imported, whether by a cell or by a click.

    `zips` is by module. `unpack` waits until it has the zip, and does each only once.
    """

    def fetch(name: str, *_: object) -> None:
        """Never finds a module itself. It only puts the files where the usual finder will look."""
        if name in zips:
            unpack(zips[name])
            invalidate_caches()

    sys.meta_path.insert(0, SimpleNamespace(find_spec=fetch))


def fetch_on_open(fill: Callable[[str], object]) -> None:
    """Call `fill` with the path of any file that is about to be opened, be it a module or data.

    A file that has not arrived is there, but empty, so that its folder can be listed.
    """

    def hear(event: str, about: tuple[object, ...]) -> None:
        if event == "open" and isinstance(about[0], str | os.PathLike):
            fill(os.path.abspath(about[0]))  # noqa: PTH100

    sys.addaudithook(hear)
