"""Lets a static site work offline, and be added to a phone's home screen."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from cardlab.publish.assets import in_head, pages_in, render, script, way_up

_ICONS = Path(__file__).with_name("icons")  # the header's, with room for a phone to crop it
# No page asks for these, and some hosts do not hand them out.
_NOT_NEEDED = re.compile(r"(^|/)(\.|README|LICEN[CS]E|NOTICE|licen[cs]es/)")
# Uploading may change the line endings of these. sw.js has the same list.
_TEXT = (".js", ".mjs", ".css", ".json", ".webmanifest", ".svg", ".txt")


def add_offline(files: Mapping[str, bytes], title: str) -> dict[str, bytes]:
    """The same site, with a service worker, a manifest and icons."""
    manifest = render("manifest.webmanifest", title=title)
    site = {**files, "offline.js": script("offline.js"), "manifest.webmanifest": manifest}
    site |= {f"icons/{icon.name}": icon.read_bytes() for icon in _ICONS.glob("*.png")}
    digests = {path: _digest(path, site[path]) for path in sorted(site)}
    version = _digest("", json.dumps(digests).encode() + script("sw.js"))
    for page in pages_in(files):
        site[page] = _with_tags(site[page], way_up(page), version)
        digests[page] = version
    needed = {path: each for path, each in digests.items() if not _NOT_NEEDED.search(path)}
    listing = json.dumps({"version": version, "files": needed}, indent=1)
    site["sw.js"] = f"self.SITE = {listing};\n\n".encode() + script("sw.js")
    site["files.json"] = json.dumps({"version": version, "files": sorted(site)}, indent=1).encode()
    return site


def _digest(path: str, content: bytes) -> str:
    return sha256(content.replace(b"\r", b"") if path.endswith(_TEXT) else content).hexdigest()[:16]


def _with_tags(page: bytes, up: str, version: str) -> bytes:
    page = in_head(
        page,
        f'<link rel="manifest" href="{up}manifest.webmanifest">\n'
        f'<link rel="apple-touch-icon" href="{up}icons/180.png">',
    )
    # It comes last, so a page that has it was uploaded whole.
    last = f'<script type="module" src="{up}offline.js" data-site-version="{version}"></script>\n'
    end = page.rfind(b"</body>") if b"</body>" in page else len(page)
    return page[:end] + last.encode() + page[end:]
