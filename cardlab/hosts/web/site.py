"""What the page template needs to know about the folder that is being served."""

import os
import re
from pathlib import Path
from typing import Any

from cardlab.lessons.contents import NOTEBOOKS, TEACHERS_PAGES
from cardlab.lessons.folders import HOME_PAGE
from cardlab.lessons.notebook import load
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal

_PLAY_PAGE = "play.ipynb"
# Each link in the header: its label, the notebooks that it needs, and where it leads.
NAVIGATION = (
    ("Games", "games/*.ipynb", f"{HOME_PAGE}#games"),
    ("Lessons", "lessons/*.ipynb", f"{HOME_PAGE}#lessons"),
    ("Worksheets", "worksheets.ipynb", "worksheets.ipynb"),
)


def site_in(folder: Path, locked: bool = False) -> dict[str, Any]:
    """If the teacher's pages are `locked`, the header leaves them out."""
    links = [(label, to) for label, needs, to in NAVIGATION if any(folder.glob(needs))]
    hidden = [f"{page}.ipynb" for page in TEACHERS_PAGES if locked]
    return {
        "title": _title(folder),
        "links": [(label, to) for label, to in links if to not in hidden],
        "play": _PLAY_PAGE if (folder / _PLAY_PAGE).is_file() else None,
        "folder": _storage_name(folder.resolve()),
        "temporary": "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ,
    }


def _storage_name(folder: Path) -> str:
    """Keeps two folders' work apart in a browser. cardlab's own may move when it is updated."""
    return "" if folder == NOTEBOOKS.resolve() else digest(str(folder))


def _title(folder: Path) -> str:
    try:
        return load(folder / HOME_PAGE).site_title or "cardlab"
    except Refusal:
        return "cardlab"


def served_files(folder: Path) -> list[str]:
    """Patterns for the files that Voila may hand out: pictures, and those that pages link to."""
    try:
        linked = load(folder / HOME_PAGE).settings.get("files", ())
    except Refusal:
        linked = ()
    paths = [r"[/\\]".join(map(re.escape, path.split("/"))) for path in linked]
    return [r".*\.(png|jpe?g|gif|svg|webp|avif|bmp)", *paths]


def add_site(page_config: dict[str, Any], settings: dict[str, Any], **_: object) -> dict[str, Any]:
    """Voila's `page_config_hook`."""
    folder = Path(settings["contents_manager"].root_dir)
    site = site_in(folder, locked=bool(settings.get("cardlab_teacher_key")))
    return {**page_config, "site": {**site, "embeds": settings.get("cardlab_embeds", False)}}
