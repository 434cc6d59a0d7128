"""Whatever a question `shows`, as a node."""

import sys
from base64 import b64encode
from functools import lru_cache
from io import BytesIO
from os import PathLike
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from cardlab.files.pictures import picture_type
from cardlab.text.ids import digest
from cardlab.text.numbers import shown as as_text
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el
from cardlab.ui.prose import image, inline, paragraphs, plain_words, table_of, words_in


def figure(shown: Any) -> Node:
    if isinstance(shown, Node):
        return shown
    if hasattr(type(shown), "_figure"):  # a Formula
        return el("p", shown._figure())
    if hasattr(type(shown), "_diagram"):
        return _diagram(shown)
    if isinstance(shown, str | PathLike):
        if (name := str(shown)).startswith("data:"):
            return image(name, "A picture")
        if picture_type(name):
            return image(quote(name), f"A picture: {PurePath(name).stem}")
        return el(".cl-asked", paragraphs(name))
    if hasattr(type(shown), "savefig"):
        return _plot(shown)
    return table_of([[inline(as_text(cell)) for cell in row] for row in _rows(shown)])


def described(shown: Any) -> str:
    """The same in plain words, which change whenever what it shows does. It reads no file."""
    if isinstance(shown, str | PathLike):
        name = str(shown).replace("\\", "/") if picture_type(str(shown)) else str(shown)
        return f"[Picture {digest(name)}]" if name.startswith("data:") else plain_words(name)
    if hasattr(type(shown), "savefig"):  # by its data, since its pixels differ between computers
        points = [line.get_xydata() for axes in shown.axes for line in axes.lines]
        points += [each.get_offsets() for axes in shown.axes for each in axes.collections]
        shapes = [str(each) for axes in shown.axes for each in axes.patches]
        return f"[{_title(shown)} {digest([shapes, [each.round(6).tolist() for each in points]])}]"
    if hasattr(type(shown), "_diagram"):
        given = "; ".join(f"{name}: {text}" for name, (_, text) in _given(shown._diagram).items())
        return f"{shown._diagram._title}. {given}"
    return words_in(figure(shown)).strip()


def claim(shown: Any) -> None:
    """Refuse what cannot be shown, and keep a plot from appearing under its cell as well."""
    if not hasattr(type(shown), "savefig"):
        described(shown)
    elif pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(shown)


def _diagram(shown: Any) -> Node:
    slots = {
        name: el("span.cl-filled", el("span.cl-unseen", f"{label}: "), text)
        for name, (label, text) in _given(shown._diagram).items()
    }
    return el("div", shown._diagram._with_slots(slots))


def _given(diagram: Any) -> dict[str, tuple[str, str]]:
    """Each place's label and number, but for any that is worked out, such as a tree's ends."""
    places, blank = diagram._places(), diagram._blank or ()
    hidden = {blank} if isinstance(blank, str) else {*blank}
    return {
        each.name: (each.label, "?" if hidden & {each.name, each.group, "all"} else each.written)
        for each in places
        if each.shown or each.group == places[0].group
    }


def _rows(shown: Any) -> list[list[Any]]:
    if hasattr(type(shown), "itertuples"):  # a DataFrame, whose index may only number its rows
        named = bool(shown.index.name) or type(shown.index).__name__ != "RangeIndex"
        top = [shown.index.name or ""] * named + [*shown.columns]
        return [top, *map(list, shown.itertuples(index=named))]
    rows = shown if isinstance(shown, list | tuple) else ()
    if not (rows and all(isinstance(row, list | tuple) and row for row in rows)):
        raise Refusal(
            "shows takes a picture’s file name, a list of rows, a DataFrame, a Matplotlib figure, "
            "or a diagram such as cl.tree(...)."
        )
    return [*map(list, rows)]


@lru_cache(64)
def _plot(plot: Any) -> Node:
    plot.savefig(picture := BytesIO(), format="png", bbox_inches="tight")
    return image(f"data:image/png;base64,{b64encode(picture.getvalue()).decode()}", _title(plot))


def _title(plot: Any) -> str:
    said = [words for a in plot.axes for words in (a.get_title(), a.get_ylabel(), a.get_xlabel())]
    return str(plot.get_label()) or ", ".join(filter(None, ["A chart", *said]))
