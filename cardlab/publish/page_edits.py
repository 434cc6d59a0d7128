"""What offline.py and scorm.py both do to the pages of a finished static site."""

from collections.abc import Mapping
from pathlib import Path


def script(name: str) -> bytes:
    return (Path(__file__).with_name("scripts") / name).read_bytes()


def pages_in(files: Mapping[str, bytes]) -> list[str]:
    return [
        path
        for path, content in files.items()
        if path.endswith(".html") and b'<meta name="cardlab-site"' in content
    ]


def way_up(page: str) -> str:
    """From a page to the top of the site."""
    return "../" * page.count("/")


def in_head(page: bytes, markup: str) -> bytes:
    """Add to a page, after its encoding and before any of its scripts."""
    mark = b'<meta name="cardlab-site"'
    return page.replace(mark, f"{markup}\n".encode() + mark, 1)
