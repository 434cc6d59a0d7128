"""Keep what is slow to fetch or make in the user's cache folder.

An entry starts with its own digest, and one that does not match is made again. So a publish may be
interrupted, and two may run at once.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from cardlab.text.refusal import Refusal

_SEAL = hashlib.sha256().digest_size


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
    try:
        (entry := folder() / name).parent.mkdir(parents=True, exist_ok=True)
        entry.write_bytes(hashlib.sha256(content).digest() + content)
    except OSError as error:
        raise Refusal(
            f"Cannot keep the browser's Python in {folder()}: {error.strerror}. "
            "Make room there, or set CARDLAB_CACHE to a folder that you can write to."
        ) from None
