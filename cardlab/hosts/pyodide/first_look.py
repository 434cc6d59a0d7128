"""What a page shows until Python arrives: each cell's outputs, and a picture of each screen."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Any

from cardlab.hosts.pyodide import STATIC
from cardlab.lessons.cells import Output
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.outputs import shown

# A screen that is left to chance is drawn with each of these. Whatever differs is veiled.
_SEEDS = range(1, 7)
_VOID = ("input", "br", "hr", "img", "col", "wbr")
_UNKNOWN = "Not dealt yet"
# Without these, an element that differs by chance would lose its shape.
_SHAPE = ("class", "style", "role", "type", "name", "viewBox", "hidden", "aria-hidden")

Drawn = Any  # a node of a description: text, or a dict


def outputs_html(outputs: Iterable[Output]) -> str:
    return "".join(
        _screen(each) if isinstance(each, Recipe) else each.html() for each in shown(outputs)
    )


def _screen(recipe: Recipe) -> str:
    if recipe.kind == "hand_in":  # it lists the work on the open page, and there is none yet
        return _host(recipe, ' data-outdated="Finding your work…"', '<p style="height:3rem"></p>')
    descriptions = [recipe(seed).describe() for seed in (_SEEDS if recipe.takes_seed else [None])]
    roots = [each["root"] for each in descriptions]
    by_chance = any(root != roots[0] for root in roots)
    return _host(recipe, " data-by-chance" * by_chance, _html(roots, descriptions[0]["art"]))


def _host(recipe: Recipe, attribute: str, picture: str) -> str:
    return (
        f'<div class="cl-host" data-output="{escape(str(recipe.id))}">'
        f'<div class="cl-screen cl-first-look"{attribute}>{picture}</div>'
        f"<script>{_early()}</script></div>"
    )


@cache
def _early() -> str:
    return re.sub(r"(?m)^\s*(//.*\n)?", "", (STATIC / "early.js").read_text("utf-8"))


def _html(versions: list[Drawn], art: dict[str, str]) -> str:
    """The first version of a node, but only as far as the others agree with it."""
    first = versions[0]
    same = all(each == first for each in versions)
    if isinstance(first, str):
        return escape(first) if same else _veil(escape(first))
    alike = [
        each if isinstance(each, dict) and each["tag"] == first["tag"] else {} for each in versions
    ]
    tag, attributes = first["tag"], _attributes(alike)
    if not same and "cl-card" in attributes.get("class", "").split():
        return (
            '<div class="cl-card cl-face-down" role="img" aria-label="A card, not dealt yet"></div>'
        )
    if same or tag != "svg":
        inner = art[first["art"]] if "art" in first else _children(alike, art)
    else:
        inner = ""
    if not same and (tag == "button" or "aria-label" in first.get("attributes", {})):
        attributes.setdefault("aria-label", _UNKNOWN)
    written = "".join(f' {name}="{escape(text)}"' for name, text in attributes.items())
    return f"<{tag}{written}>" + ("" if tag in _VOID else f"{inner}</{tag}>")


def _children(versions: list[Drawn], art: dict[str, str]) -> str:
    families = [each.get("children", []) for each in versions]
    return "".join(
        _html([family[place] if place < len(family) else None for family in families], art)
        for place in range(len(families[0]))
    )


def _attributes(versions: list[Drawn]) -> dict[str, str]:
    every = [each.get("attributes", {}) | {"data-key": each.get("key")} for each in versions]
    return {
        name: text
        for name, text in every[0].items()
        if text is not None and (name in _SHAPE or all(each.get(name) == text for each in every))
    }


def _veil(words: str) -> str:
    """It takes the room that the words would."""
    return f'<span class="cl-veil" role="img" aria-label="{_UNKNOWN}"><span>{words}</span></span>'
