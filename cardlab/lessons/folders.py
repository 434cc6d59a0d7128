"""Find the notebooks that ship with cardlab, and copy them for a user to edit."""

import tempfile
from pathlib import Path

from cardlab.lessons.contents import NOTEBOOKS
from cardlab.text.refusal import Refusal

HOME_PAGE = "index.ipynb"
SITE_RECORD = "cardlab-site.json"  # marks a folder that `cardlab publish` made
PACKAGE = Path(__file__).resolve().parents[1]
_ADVICE = "Name a folder that you can write to: cardlab lab DIR"


def shipped_notebooks() -> Path:
    if (NOTEBOOKS / HOME_PAGE).is_file():
        return NOTEBOOKS
    raise Refusal(f"The notebooks are missing from {PACKAGE}. Install cardlab again.")


def site_notebooks(site: Path | None) -> Path:
    """The notebooks of a published folder, or with None, those that ship with cardlab."""
    if site is None:
        return shipped_notebooks()
    site = site.expanduser().absolute()
    for folder in (site / "notebooks", site):
        if (folder / HOME_PAGE).is_file():
            return folder
    problem = f"{site} has no {HOME_PAGE}" if site.is_dir() else f"There is no folder {site}"
    raise Refusal(f"{problem}. Name a folder that cardlab publish has written.")


def copy_missing(source: Path, target: Path) -> None:
    """Give `target` each file of `source` that it lacks, and leave the rest as they are."""
    try:
        _make_folder(target)
        # Even with nothing to copy, find out now if edits could not be saved.
        tempfile.TemporaryFile(dir=target).close()
        for name in visible_files(source):
            _make_folder((target / name).parent)
            _create(target / name, (source / name).read_bytes())
    except OSError as error:
        raise Refusal(f"Cannot write to {target}: {error.strerror}. {_ADVICE}") from None


def visible_files(folder: Path) -> list[Path]:
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return [n for n in names if not any(part.startswith((".", "__pycache__")) for part in n.parts)]


def _make_folder(folder: Path) -> None:
    for path in (folder, *folder.parents):
        if path.is_file():
            raise Refusal(
                f"{path} is a file, where a folder is needed. "
                "Move it, or name another folder: cardlab lab DIR"
            )
    folder.mkdir(parents=True, exist_ok=True)


def _create(path: Path, content: bytes) -> None:
    try:
        file = path.open("xb")
    except FileExistsError:
        return
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a file would pass for the user's edit, and never be mended
        raise
