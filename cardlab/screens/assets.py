"""The ES modules and styles that draw a screen."""

from functools import cache
from pathlib import Path

from cardlab.ui.nodes import Node
from cardlab.ui.portable_css import portable

_HERE = Path(__file__).parent
_BASE = _HERE.parent / "ui" / "static"


@cache
def modules() -> dict[str, str]:
    """Each module's source, by file name. Start from screen.js."""
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(_BASE.glob("*.js"))}


@cache
def styles() -> str:
    """The shared style sheets, with the base first. A layout brings its own."""
    found = [*_BASE.glob("*.css"), *_HERE.glob("*/*.css")]
    sheets = sorted(found, key=lambda path: (path.stem != "screen", path.stem))
    return "".join(portable(path.read_text(encoding="utf-8")) for path in sheets)


def own_style(*sheets: Path) -> Node:
    """Style sheets that come with one screen, so that no other page fetches them."""
    return Node("style", key="style", art="".join(map(_sheet, sheets)))


def own_script(file: Path) -> Node:
    return Node("script", key="script", art=_source(file))


@cache
def _sheet(file: Path) -> str:
    return portable(file.read_text(encoding="utf-8"))


@cache
def _source(file: Path) -> str:
    return file.read_text(encoding="utf-8")
