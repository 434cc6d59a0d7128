"""The files of a site for Voila: its notebooks, and what installs and runs them."""

import base64
import hashlib
from collections.abc import Iterable
from dataclasses import replace
from importlib.metadata import distribution

from cardlab.files.zips import zipped
from cardlab.lessons.contents import HOME_PAGE, NOTEBOOKS, PACKAGE, files_in
from cardlab.publish.assets import render
from cardlab.publish.packages import name_in, required_by
from cardlab.publish.site import Site
from cardlab.text.wording import listed

_WHEEL = b"Wheel-Version: 1.0\nGenerator: cardlab\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def voila_files(site: Site, packages: Iterable[str]) -> dict[str, bytes]:
    """It runs on Binder, with conda or pip, and in Docker."""
    ours = required_by("cardlab")
    brought = {"cardlab", *(name_in(each.name) for each in ours)}
    extra = sorted({each.lower() for each in packages} - brought)
    if extra:
        site.notes.insert(0, f"It installs {listed(extra)} as well as cardlab.")
    # The server hands out these, and no other file but pictures.
    site.pages[HOME_PAGE] = replace(site.pages[HOME_PAGE], settings={"files": sorted(site.linked)})
    name, wheel = _wheel()
    facts = {"title": site.title, "wheel": name, "ours": ours, "extra": extra}
    return {
        name: wheel,
        "README.md": render("voila/README.md", **facts),
        "Dockerfile": render("voila/Dockerfile", **facts),
        "requirements.txt": "".join(f"{each}\n" for each in (f"./{name}", *extra)).encode(),
        "environment.yml": render("voila/environment.yml", top=".", **facts),
        "binder/environment.yml": render("voila/environment.yml", top="..", **facts),
        "binder/start": render("voila/start"),
        **{f"notebooks/{path}": content for path, content in site.files().items()},
    }


def _wheel() -> tuple[str, bytes]:
    """The cardlab that is running, packed with no build tool: its file name and its content."""
    installed = distribution("cardlab")
    stem = f"cardlab-{installed.version}"
    files = {
        f"{place}/{name}": content
        for place, folder in (("cardlab", PACKAGE), ("cardlab/notebooks", NOTEBOOKS))
        for name, content in files_in(folder).items()
    }
    # The installer's other records are left out, because they say where cardlab came from.
    licences = [f"licenses/{name}" for name in installed.metadata.get_all("License-File", [])]
    for name in ("METADATA", "entry_points.txt", *licences):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
