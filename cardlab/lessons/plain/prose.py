"""A plain lesson's prose and pictures. It may be a stranger's, so it is made of nodes alone."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from cardlab.files.pictures import data_address, pictures_from
from cardlab.ui.nodes import Node, el
from cardlab.ui.prose import inline, paragraphs

MOST_BYTES = 4_000_000  # of a lesson, with its pictures
PICTURE = re.compile(r"!\[([^][\n]{0,300})\]\(([^()\n]*)\)")
RASTER = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/]+=*")
_HEADING = re.compile(r" *(#{1,6})(?![#\d]) *(.+?)[ #]*$")
_MARKERS = {"ul": r" *[-–*+•] +", "ol": r" *\d{1,3}[.)] +", "blockquote": r" *> ?"}


def with_pictures(text: str, folder: Path) -> str:
    """The same lesson, with the pictures that are beside it inside it. It keeps its lines."""
    size = len(text)

    def inside(found: re.Match[str]) -> str:
        nonlocal size
        link = found[2].partition(' "')[0].strip(" <>").replace("\\", "/")
        try:
            if size > MOST_BYTES or not (folder / unquote(link)).resolve().is_relative_to(folder):
                return found[0]
            address = data_address(link)
        except (OSError, ValueError):
            return found[0]
        size += len(address)
        return f"![{found[1]}]({address})" if RASTER.fullmatch(address) else found[0]

    with pictures_from(folder := folder.resolve()):
        return PICTURE.sub(inside, text)


def cleaned(pictures: list[str], text: str) -> str:
    """With the only pictures that it may show, each in place of its number."""

    def put(found: re.Match[str]) -> str:
        place = int(found[2] or len(pictures))
        if place < len(pictures) and pictures[place]:
            return f"![{found[1]}]({pictures[place]})"
        return f"[{found[1]}]" if found[2] else "!\u2060["

    return re.sub(r"!\[(?:([^][\\`$<\n]*)\]\(\ue000([0-9]{1,4})\))?", put, text)


def nodes_of(text: str) -> Iterator[Node]:
    """Headings, lists and quotations. All else is drawn as a question's words are."""
    for passage in re.split(r"\n\s*\n", text):
        lines = passage.strip("\n").split("\n")
        is_maths = "$$" in passage or "\\begin" in passage  # whose lines may start with a minus
        for tag, group in groupby(lines, lambda line: _tag(line, is_maths)):  # noqa: B023
            yield from _drawn(tag, [*group])


def unwrapped(text: str) -> str:
    """A long line that stops in the middle of a sentence was wrapped by an editor."""
    return re.sub(r"(?<=[^|\n#]{60}[\w,;])\n *(?=[a-z])", " ", text)


def _tag(line: str, is_maths: bool) -> str:
    if _HEADING.match(line):
        return "h"
    if re.fullmatch(" *[-–—*_]{3,} *", line):
        return "hr"
    return next((t for t, mark in _MARKERS.items() if not is_maths and re.match(mark, line)), "")


def _drawn(tag: str, lines: list[str]) -> list[Node]:
    if tag == "h":
        headings = filter(None, map(_HEADING.match, lines))
        return [el(f"h{len(each[1])}", inline(each[2])) for each in headings]
    if tag in ("", "hr"):
        return [el(tag)] if tag else paragraphs("\n".join(line.strip() for line in lines))
    rest = [re.sub(_MARKERS[tag], "", line, count=1) for line in lines]
    if tag == "blockquote":
        return [el(tag, paragraphs("\n".join(filter(None, rest))))]
    start = re.findall(r"\d+", lines[0])[0] if tag == "ol" else None
    return [el(tag, [el("li", inline(each)) for each in rest], start=start)]
