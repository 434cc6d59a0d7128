"""The ES modules and styles that draw a screen."""

from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent
STATIC = _HERE / "static"


@cache
def modules() -> dict[str, str]:
    """Each module's source, by file name. Start from screen.js."""
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.js"))}


@cache
def styles() -> str:
    """Every style sheet: the base first, and each game's own last so that it wins."""
    shared = sorted(STATIC.glob("*.css"), key=lambda path: (path.stem != "screen", path.stem))
    sheets = [*shared, *sorted((_HERE / "_layouts").glob("*.css"))]
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)
