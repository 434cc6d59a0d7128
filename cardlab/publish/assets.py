"""What goes into pages: templates, scripts, and the parts of JupyterLab's style that they use."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import tinycss2  # type: ignore[import-untyped]
from jinja2 import Environment, FileSystemLoader
from jupyter_core.paths import jupyter_path

from cardlab.lessons.contents import PACKAGE
from cardlab.text.refusal import Refusal

_HERE = Path(__file__).parent
_TEMPLATE = PACKAGE / "hosts/web"
_JUPYTERLABS = ("index.css", "theme-light.css", "theme-dark.css")
# Of JupyterLab's rules, a page needs those that name no other class than these.
_USED = re.compile(r"jp-(Rendered\w+|Notebook|OutputArea(-output)?)|alert(-\w+)?|list-inline")
_NOTICE = "/* From JupyterLab. Copyright (c) Jupyter Development Team. Modified BSD License. */\n"


@cache
def _templates() -> Environment:
    folders = [_HERE / "templates", _HERE / "static/templates", _TEMPLATE]
    return Environment(loader=FileSystemLoader(folders), keep_trailing_newline=True)


def render(template: str, /, **values: object) -> bytes:
    return _templates().get_template(f"{template}.j2").render(values).encode()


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
    needed = []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type != "qualified-rule":
            continue
        selectors = re.split(r",(?![^(]*\))", tinycss2.serialize(rule.prelude))
        kept = [s for s in selectors if all(map(_USED.fullmatch, re.findall(r"[.#]([\w-]+)", s)))]
        body = tinycss2.serialize(rule.content)
        if kept and "url(" not in body:  # those are JupyterLab's icons
            needed.append(" ".join(f"{','.join(kept)}{{{body}}}".split()))
    return _NOTICE + "\n".join(needed) + "\n"


def script(name: str) -> bytes:
    return (_HERE / "scripts" / name).read_bytes()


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
