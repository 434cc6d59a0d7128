"""Which notebooks end with Hand in though they do not say so, and the cells that they get."""

import re
from collections.abc import Mapping
from typing import Any

from cardlab.games import GAMES
from cardlab.lessons.contents import SECTIONS
from cardlab.lessons.open_page import QUESTIONS

_SHIPPED = [page for pages in SECTIONS.values() for page in pages]
_NOT_HOMEWORK = tuple(
    f"/{page}.ipynb"
    for page in [*_SHIPPED, *(f"games/{name}" for name in GAMES)]
    if page.startswith(("explore/", "make/", "games/"))
)
# What is in quotes or a comment calls nothing.
_NOT_CODE = re.compile(r"""(\"{3}|'{3})[\s\S]*?\1|(["'])(?:\\.|(?!\2)[^\\\n])*\2|#.*""")
_FROM_CARDLAB = re.compile(r"from\s+cardlab[\w.]*\s+import\s*(\([^)]*|.*)")


def missing_cells(notebook: Mapping[str, Any], path: str) -> list[dict[str, Any]]:
    """What to append to a notebook, given as its JSON. `path` has forward slashes."""
    settings = notebook.get("metadata", {}).get("cardlab")
    settings = settings if isinstance(settings, Mapping) else {}
    code = "\n".join(
        _NOT_CODE.sub("", "".join(cell["source"]))
        for cell in notebook["cells"]
        if cell["cell_type"] == "code"
        and "skip-execution" not in cell.get("metadata", {}).get("tags", ())
    )
    homework = settings.get("steps") != "tabs" and not f"/{path}".endswith(_NOT_HOMEWORK)
    asks = any(_calls(code, name) for name in QUESTIONS)
    if not settings.get("hand_in", homework and asks) or _calls(code, "hand_in"):
        return []
    return [
        {"cell_type": "markdown", "id": "cardlab-hand-in", "metadata": {}, "source": "## Hand in"},
        {
            "cell_type": "code",
            "id": "cardlab-hand-in-code",
            "metadata": {"tags": ["remove-input"]},
            "source": "import cardlab\n\ncardlab.hand_in()",
            "execution_count": None,
            "outputs": [],
        },
    ]


def _calls(code: str, name: str) -> bool:
    imported = re.search(rf"\*|\b{name}\b", " ".join(_FROM_CARDLAB.findall(code)))
    before = r"\b" if imported else r"\."
    return bool(re.search(rf"{before}{name}\s*\(", code))
