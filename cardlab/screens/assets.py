"""The ES modules and styles that draw a screen."""

from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent
_BASE = _HERE.parent / "ui" / "static"


@cache
def modules() -> dict[str, str]:
    """Each module's source, by file name. Start from screen.js."""
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(_BASE.glob("*.js"))}


@cache
def styles() -> str:
    """Every style sheet: the base first, and each game's own last so that it wins."""
    found = [*_BASE.glob("*.css"), *_HERE.glob("*/*.css")]
    shared = sorted(found, key=lambda path: (path.stem != "screen", path.stem))
    sheets = [*shared, *sorted((_HERE.parent / "games").rglob("*.css"))]
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)
