"""Templates, and the app's style sheets and page scripts without the rest of JupyterLab's."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import tinycss2  # type: ignore[import-untyped]
from jinja2 import Environment, FileSystemLoader
from jupyter_core.paths import jupyter_path

from cardlab.lessons.folders import PACKAGE
from cardlab.text.refusal import Refusal

_HERE = Path(__file__).parent
_TEMPLATE = PACKAGE / "hosts/web"
_JUPYTERLABS = ("index.css", "theme-light.css", "theme-dark.css")
# Of JupyterLab's rules, a page needs those that name no other class than these.
_USED = re.compile(r"jp-(Rendered\w+|Notebook|OutputArea(-output)?)|alert(-\w+)?|list-inline")
_NOTICE = "/* From JupyterLab. Copyright (c) Jupyter Development Team. Modified BSD License. */\n"


@cache
def templates() -> Environment:
    folders = [_HERE / "templates", _HERE / "static/templates", _TEMPLATE]
    return Environment(loader=FileSystemLoader(folders), keep_trailing_newline=True)


def render(template: str, /, **values: object) -> bytes:
    return templates().get_template(f"{template}.j2").render(values).encode()


@cache
def page_files() -> dict[str, bytes]:
    shared = (_TEMPLATE / "static").iterdir()
    files = {each.name: each.read_bytes() for each in shared if each.is_file()}
    return files | {name: _trimmed(_jupyterlabs(name)).encode() for name in _JUPYTERLABS}


def _jupyterlabs(name: str) -> str:
    for folder in jupyter_path("nbconvert", "templates", "lab", "static"):
        if Path(folder, name).is_file():
            return Path(folder, name).read_text(encoding="utf-8")
    raise Refusal("nbconvert's style sheets are missing. Install cardlab again.")


def _trimmed(css: str) -> str:
    rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
    return _NOTICE + "\n".join(_needed(rules)) + "\n"


def _needed(rules: list[Any]) -> Iterator[str]:
    for rule in rules:
        if rule.type != "qualified-rule":
            continue
        selectors = re.split(r",(?![^(]*\))", tinycss2.serialize(rule.prelude))
        kept = [s for s in selectors if all(map(_USED.fullmatch, re.findall(r"[.#]([\w-]+)", s)))]
        body = tinycss2.serialize(rule.content)
        if kept and "url(" not in body:  # those are JupyterLab's icons
            yield " ".join(f"{','.join(kept)}{{{body}}}".split())
