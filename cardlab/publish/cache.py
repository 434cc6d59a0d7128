"""Keep what is slow to fetch or make in the user's cache folder.

An entry appears whole or not at all, so a publish may be interrupted, and two may run at once.
"""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from cardlab.text.refusal import Refusal

_SEAL = hashlib.sha256().digest_size
_DAY = 24 * 60 * 60


def folder() -> Path:
    return Path(os.environ.get("CARDLAB_CACHE") or platformdirs.user_cache_path("cardlab") / "site")


def key_of(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def read(name: str) -> bytes | None:
    """An entry, or None if it is missing or has been damaged."""
    with suppress(OSError):
        sealed = (folder() / name).read_bytes()
        if hashlib.sha256(sealed[_SEAL:]).digest() == sealed[:_SEAL]:
            return sealed[_SEAL:]
    return None


def write(name: str, content: bytes) -> None:
    with workbench() as bench:
        (bench / "entry").write_bytes(hashlib.sha256(content).digest() + content)
        (target := folder() / name).parent.mkdir(exist_ok=True)
        try:
            (bench / "entry").replace(target)
        except OSError:
            if not target.exists():  # or else another publish got there first, with the same thing
                raise


@contextmanager
def workbench() -> Iterator[Path]:
    """An empty folder on the cache's own disk, which is removed afterwards."""
    try:
        folder().mkdir(parents=True, exist_ok=True)
        _sweep()
        with tempfile.TemporaryDirectory(
            prefix="unfinished-", dir=folder(), ignore_cleanup_errors=True
        ) as bench:
            yield Path(bench).absolute()
    except OSError as error:
        raise Refusal(
            f"Cannot keep the browser's Python in {folder()}: {error.strerror}. "
            "Make room there, or set CARDLAB_CACHE to a folder that you can write to."
        ) from None


def _sweep() -> None:
    """A publish that was killed outright could not clear its workbench."""
    for bench in folder().glob("unfinished-*"):
        with suppress(OSError):
            if time.time() - bench.stat().st_mtime > _DAY:
                shutil.rmtree(bench)
