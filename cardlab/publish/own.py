"""Lay out one of the teacher's notebooks in a folder of its own, with its files and pictures."""

import base64
import mimetypes
import os
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from cardlab.publish import notebooks
from cardlab.publish.links import ATTACHED, PICTURES, mend_links
from cardlab.publish.needs import Needs, as_on_disk, file_at
from cardlab.text.refusal import Refusal

_OTHER_PICTURES = (".jpeg", ".jfif", ".webp", ".avif", ".bmp")


@dataclass
class Own:
    """Paths are relative to the notebook's folder in the site."""

    source: Path
    book: notebooks.Notebook
    packages: set[str]
    within: str  # where the page goes, so that its files lie around it as they did at home
    files: dict[str, Path] = field(default_factory=dict)
    attached: dict[str, bytes] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    def spelt(self, path: str) -> str:
        """The path in the letter case that it first had. A Mac cannot keep two cases apart."""
        folder, name = posixpath.split(path)
        path = posixpath.join(self.spelt(folder), name) if folder else name
        return self._spellings.setdefault(path.casefold(), path)


def lay_out(source: Path, extras: Iterable[Path], asked_for: Iterable[str]) -> Own:
    """`asked_for` names files that the notebook missed when it was run."""
    if source.is_dir():
        raise Refusal(f"{source} is a folder. Name the notebooks in it.")
    book = notebooks.read(source)
    needs = Needs(source.parent)
    needs.take(asked_for)
    for number, cell in enumerate(book["cells"], 1):
        if cell["cell_type"] == "code":
            cell["source"] = notebooks.with_inline_plots(cell["source"])
            needs.read(cell["source"], f"Cell {number} of {source.name}")
        elif "remove-cell" in notebooks.tags_of(cell):
            cell["source"] = ""  # the folder may be put where anyone can read it
    for extra in extras:
        needs.add(extra)

    files = sorted(file for _, file in sorted(needs.files.items()) if file != source)
    root = os.path.commonpath([source.parent, *(file.parent for file in files)])
    own = Own(source, book, needs.packages, source.parent.relative_to(root).as_posix())
    for file in files:
        path = file.relative_to(root).as_posix()
        if own.spelt(path) != path:
            raise Refusal(
                f"{source.name} uses both {own.spelt(path)} and {path}. On a server, capital "
                "letters make these different, so spell each name as it is on your computer."
            )
        own.files[path] = as_on_disk(file) or file
    for number, cell in enumerate(book["cells"], 1):
        attachments = cell.pop("attachments", {})
        if cell["cell_type"] == "markdown":
            cell["source"] = mend_links(cell["source"], partial(_take, own, number, attachments))
    return own


def _take(own: Own, cell: int, attachments: dict[str, dict[str, str]], link: str) -> str:
    """Give a picture in the text a name that any server hands out. Other links stay as they are."""
    if link.startswith(ATTACHED):
        for number, (name, forms) in enumerate(attachments.items(), 1):
            if link.removeprefix(ATTACHED) in (name, unquote(name)):
                try:
                    kind = next(each for each in forms if each.startswith("image/"))
                    content = _decoded("".join(forms[kind]))
                except (StopIteration, TypeError, ValueError):
                    break
                ending = mimetypes.guess_extension(kind) or ""
                path = _place(own, f"_attached/{cell}-{number}{ending}")
                own.attached[path] = content
                return posixpath.relpath(f"/{path}", f"/{own.within}")
    elif link.lower().endswith(PICTURES + _OTHER_PICTURES) and (
        file := file_at(own.source.parent, link)
    ):
        # Voila fails a page whose picture is reached through "..".
        path = _place(own, posixpath.normpath(link).replace("../", "_up/"))
        own.files[path] = as_on_disk(file) or file
        return posixpath.relpath(f"/{path}", f"/{own.within}")
    return link


def _place(own: Own, name: str) -> str:
    name = re.sub(r"[#%?]", "_", name)  # Voila's redirect would garble these
    # A browser knows a picture by what is in it, whatever its name.
    name += "" if name.lower().endswith(PICTURES) else ".jpg"
    return own.spelt(posixpath.normpath(posixpath.join(own.within, name)))


def _decoded(text: str) -> bytes:
    return text.encode() if text.lstrip().startswith("<") else base64.b64decode(text)
