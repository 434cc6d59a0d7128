"""The notebooks that ship with cardlab: their titles, where they are, and copying them."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name

from cardlab.course import COVERS
from cardlab.engine.registry import built_in
from cardlab.text.refusal import Refusal
from cardlab.text.wording import nearest

HOME_PAGE = "index.ipynb"
DESK_PAGE = "desk.ipynb"  # no page of a published site that is for students links to it
TABLE_PAGE = "play.ipynb"  # where a shared game's link leads
PRACTICE_PAGE = "practise.ipynb"  # where a set of exercises leads, after mistakes
PUZZLES_PAGE = "puzzles.ipynb"  # where the end of a game may lead
OPEN_PAGE = "open.ipynb"  # where a lesson in a link leads
SITE_RECORD = "cardlab-site.json"  # marks a folder that `cardlab publish` made
PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package in a wheel, and beside it in a checkout.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
_ADVICE = "Name a folder that you can write to: cardlab lab DIR"


_HEADINGS = {"probability": "Lessons in probability", "ordering": "A short course in ordering"}
# For each course's heading, a line about it, and the title of each of its lessons.
INTRODUCTIONS = {
    _HEADINGS["probability"]: "Start with one die, and work up to what exams ask.",
    _HEADINGS[
        "ordering"
    ]: "For a club or enrichment: who beats whom, and why there may be no best.",
}
COURSES = {
    heading: {f"lessons/{name}": c.title for name, c in COVERS.items() if c.course == course}
    for course, heading in _HEADINGS.items()
}

# `cardlab publish` leaves these out unless asked, and `cardlab serve` keeps them for the teacher.
TEACHERS_PAGES = {
    "desk": "The teacher’s desk",
    "plans": "Lesson plans",
    "worksheets": "Worksheets and answer keys",
    "bank": "Build a test from the question bank",
    "pool": "Pool a class’s results",
    "marks": "Mark hand-ins",
    "gradebook": "Keep a gradebook for the term",
    "editor": "Write a lesson",
}

# For each section, the title of each notebook, by its path without ".ipynb".
SECTIONS = {
    **COURSES,
    "Puzzles": {"puzzles": "Today’s puzzle"},
    "From your teacher": {"open": "Open a lesson’s file"},
    "Practise": {"practise": "Practise my mistakes"},
    "Explore": {
        "cube-deck": "Meet the cube deck, and print one",
        "explore/experiment": "Predict, then deal",
        "explore/question-builder": "Ask your own question",
        "explore/sample-space": "Events, Venn diagrams and trees",
        "explore/orders": "Who beats whom",
    },
    "Make your own": {
        "make/deck": "A deck and an order",
        "make/bot": "A bot",
        "make/game": "A game",
        "make/exercise": "An exercise and a worksheet",
    },
    "For teachers": TEACHERS_PAGES,
}
# The title of every page, with the games first.
TITLES = {f"games/{name}": game.title for name, game in built_in().items()} | {
    path: title for pages in SECTIONS.values() for path, title in pages.items()
}


def site_notebooks(site: Path | None) -> Path:
    """The notebooks of a published folder, or with None, those that ship with cardlab."""
    if site is None:
        return NOTEBOOKS
    site = site.expanduser().absolute()
    for folder in (site / "notebooks", site):
        if (folder / HOME_PAGE).is_file():
            return folder
    problem = f"{site} has no {HOME_PAGE}" if site.is_dir() else f"There is no folder {site}"
    raise Refusal(f"{problem}. Name a folder that cardlab publish has written.")


def copy_missing(files: Mapping[str, bytes], target: Path) -> None:
    """Give `target` each of the files that it lacks, and leave the rest as they are."""
    try:
        for name, content in files.items():
            path = target / name
            if path.suffix == ".md" and not path.exists():  # JupyterLab runs only notebooks
                convert = resolve_name("cardlab.lessons.plain.saving:as_notebook")
                path, content = path.with_suffix(".ipynb"), convert(content.decode(), path.stem)  # noqa: PLW2901
            check_can_be_folder(path.parent, "Move it, or name another folder: cardlab lab DIR")
            path.parent.mkdir(parents=True, exist_ok=True)
            if not os.path.lexists(path):
                # Half a file would pass for the user's edit, and never be mended.
                unfinished = path.with_name(f".unfinished-{os.getpid()}")
                unfinished.write_bytes(content)
                unfinished.replace(path)
        # Even with nothing to copy, find out now if edits could not be saved.
        tempfile.TemporaryFile(dir=target).close()
    except OSError as error:
        raise Refusal(f"Cannot write to {target}: {error.strerror}. {_ADVICE}") from None


def visible_files(folder: Path) -> list[Path]:
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return [n for n in names if not any(part.startswith((".", "__pycache__")) for part in n.parts)]


def files_in(folder: Path) -> dict[str, bytes]:
    """The content of each visible file, by its path with forward slashes."""
    return {name.as_posix(): (folder / name).read_bytes() for name in visible_files(folder)}


def plain_lessons() -> dict[str, bytes]:
    """The built-in ones, by path. Worksheets and the bank read their questions from these."""
    return {f"lessons/{file.name}": file.read_bytes() for file in NOTEBOOKS.glob("lessons/*.md")}


def existing(given: Path) -> Path:
    """A path that someone typed, in full."""
    path = Path(os.path.normpath(given.expanduser().absolute()))
    if not path.exists():
        guess = nearest(path.name, [each.name for each in path.parent.glob("[!.]*")])
        raise Refusal(f"There is no {path}." + (f' Did you mean "{guess}"?' * bool(guess)))
    return path


def check_can_be_folder(folder: Path, advice: str) -> None:
    for path in (folder, *folder.parents):
        if path.is_file():
            raise Refusal(f"{path} is a file, where a folder is needed. {advice}")
