"""The notebooks that a class can use: the teacher's own, and those that ship with cardlab.

A notebook's name is its path with no ending: in full for the teacher's own, and from the shipped
folder for the rest. Every path is absolute, because the current folder moves while one is read.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from cardlab.classroom.lessons.steps import TaughtLesson, tried
from cardlab.lessons.contents import SITE_RECORD, TEACHERS_PAGES, existing
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import address_of, file_for, is_lesson
from cardlab.lessons.reader import read_once, title_of
from cardlab.results.menus import lesson_pages
from cardlab.text.refusal import Refusal

MOST_NOTEBOOKS = 100
_NOT_LESSONS = {"index", "open", "play", "practise", *TEACHERS_PAGES}  # at the top of a site


def file_of(shipped: Path, name: str) -> Path:
    return file_for(shipped / f"{name}.ipynb")  # a name that is a whole path stands by itself


class Shelf:
    def __init__(self, shipped: Path, given: Iterable[Path] = ()) -> None:
        """`given` are notebooks, folders of them, and published folders. None is run yet."""
        self._shipped = shipped.absolute()
        files = dict.fromkeys(file for path in given for file in _notebooks_at(path))
        self._own = {str(address_of(file).with_suffix("")): title_of(file) for file in files}
        self.failures: dict[str, str] = {}  # why each of these did not run, when it was last tried

    def own(self) -> dict[str, str]:
        """The titles of the teacher's notebooks, by name. No two are the same."""
        uses = Counter([*self._own.values(), *lesson_pages(self._shipped).values()])
        return {
            name: f"{title} ({'/'.join(Path(name).parts[-2:])})" if uses[title] > 1 else title
            for name, title in self._own.items()
        }

    def titles(self) -> dict[str, str]:
        return self.own() | lesson_pages(self._shipped)

    def edition(self, name: str) -> int:
        """It changes whenever the notebook is saved."""
        try:
            return file_of(self._shipped, name).stat().st_mtime_ns
        except OSError:
            return 0

    def read(self, name: str) -> Lesson:
        """Slow, unless it has been read since it last changed. A failure is a `Refusal`."""
        try:
            page = read_once(file_of(self._shipped, name))
        except Refusal as failure:
            self.failures = self.failures | {name: str(failure)}
            raise
        # New dictionaries, since the room's thread may be going through the old ones.
        self.failures = {other: why for other, why in self.failures.items() if other != name}
        if name in self._own:
            self._own = self._own | {name: page.title}
        return page

    def lesson(self, name: str) -> TaughtLesson:
        """As `read`, and a screen that cannot be drawn is a failure too."""
        page = self.read(name)
        try:
            return tried(page, file_of(self._shipped, name))
        except Refusal as failure:
            self.failures = self.failures | {name: str(failure)}
            raise

    def screens(self, name: str, kind: str) -> dict[str, Recipe]:
        """Those of one kind, such as "exercises", that students are shown: by id. Slow too."""
        return {str(each.id): each for each in self.read(name).shown_screens if each.kind == kind}


def _notebooks_at(given: Path) -> list[Path]:
    path = existing(given)
    if path.is_file():
        if not is_lesson(path, named=True):
            raise Refusal(f"{path} is not a notebook. Name a file that ends in .ipynb or .md.")
        return [path]
    if (path / SITE_RECORD).is_file() and (path / "index.html").is_file():
        raise Refusal(
            f"{path} is a static site, which holds web pages and not their notebooks. "
            "Name the notebooks that you published it from."
        )
    # Elsewhere, a notebook with one of those names is the teacher's own.
    homes = [each / "notebooks" for each in (path, path.parent) if (each / SITE_RECORD).is_file()]
    others = {file_of(home, name) for home in homes for name in _NOT_LESSONS}
    found = list(islice((f for f in _walk(path) if f not in others), MOST_NOTEBOOKS + 1))
    if not found:
        raise Refusal(f"{path} has no notebooks to teach from. Name one with .ipynb or .md files.")
    if len(found) > MOST_NOTEBOOKS:
        raise Refusal(f"{path} has over {MOST_NOTEBOOKS} notebooks. Name only those that you need.")
    return found


def _walk(folder: Path) -> Iterator[Path]:
    for place, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from filter(is_lesson, (Path(place, n) for n in sorted(files) if n[0] != "."))
