"""The home page, and the pages that are for a teacher."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any

from cardlab.api._questions import lesson_named, listed_exercises
from cardlab.lessons.hosting import as_now, may_use_the_disk, show
from cardlab.text.refusal import Refusal

if TYPE_CHECKING:
    from cardlab.api._home import Home
    from cardlab.api._plans import Plans
    from cardlab.odds import Quantity
    from cardlab.questions.exercise_set import BuiltIn
    from cardlab.questions.problem import Exercise
    from cardlab.results.marking.page import Sources


def home(pages: Mapping[str, str] | None = None) -> Home:
    """A tile for each lesson and installed game, and links to the other notebooks.

    To list only some, or to add your own, give each notebook's path and title.

    >>> home({"dice.ipynb": "Two dice", "lessons/ordering-2-circles.ipynb": "Circles"})
    Two dice
    Circles
    """
    from cardlab.api._home import Home

    return Home(pages)


def plans(pages: Iterable[str] | None = None) -> Plans:
    """Each built-in lesson's plan, to read or print. `pages` are the paths that a site has."""
    from cardlab.api._plans import Plans
    from cardlab.lessons.contents import TITLES

    return Plans([f"{path}.ipynb" for path in TITLES] if pages is None else [*pages])


def set_homework(pages: Mapping[str, str] | None = None) -> Any:
    """Turn lessons or exercises, and a due date, into a link. `pages` is as for `home`."""
    from cardlab.course import LESSONS, title_of
    from cardlab.results.linked.setting import SetHomework

    ours = {f"lessons/{name}.ipynb": title_of(name) for name in LESSONS}
    there = ours if pages is None else pages
    lessons = {p: ours.get(p, t) for p, t in there.items() if p in ours or p.startswith("own/")}
    return show(lambda: SetHomework(lessons), kind="set_homework")


def worksheet(
    problems: str | Exercise | Iterable[str | Exercise] | None = None,
    *,
    title: str = "",
    seed: int = 1,
    test: bool = False,
    papers: int = 2,
) -> Any:
    """A worksheet and its answer key, from what `exercises` takes. With nothing, a menu of lessons.

    `seed` is the version number printed on both. A `test` prints as that many `papers`, A, B and
    so on, each with its own numbers and its own mark scheme.
    """
    from cardlab.course import LESSONS, exercises_of, title_of
    from cardlab.screens.printing.papers import LETTERS
    from cardlab.screens.printing.worksheet import Worksheet

    if type(papers) is not int or not 1 <= papers <= len(LETTERS):
        raise Refusal(f"papers is a whole number from 1 to {len(LETTERS)}, not {papers!r}.")
    make = partial(Worksheet, seed=seed, papers=papers if test else 0)
    if problems is None:
        lessons = {title_of(n): partial(exercises_of, n) for n in LESSONS}
        return show(lambda: make(lessons), kind="worksheet")
    usual = "Test" if test else "Worksheet"
    usual = title_of(lesson) if (lesson := lesson_named(problems)) else usual
    chosen = listed_exercises(problems, by_place=True)
    title = title or usual
    return show(lambda: make({title: lambda: chosen}), kind="worksheet", title=title)


class _Bank(list["BuiltIn"]):
    """As a cell's last value, it is the page for choosing among its exercises."""

    def _as_screen_(self) -> Any:
        from cardlab.course.browsing.page import BankPage

        return show(partial(BankPage, list(self)), kind="bank")

    def _repr_mimebundle_(self, **given: Any) -> Any:
        return self._as_screen_()._repr_mimebundle_(**given)


def bank(skill: str | None = None, level: int | None = None) -> list[BuiltIn]:
    """The built-in exercises, or those of one skill or level (1 to 3), for `exercises`.

    Each has an `id`, a `title`, a `skill` and a `level`. The list draws itself as a page, where a
    teacher sees samples, ticks those they want, and prints them or tries them.

    >>> bank(skill="counting", level=1)[-1]
    <lay-a-row: Play some cards in order (counting, level 1)>
    """
    from cardlab.course.bank import selected

    return _Bank(selected(skill, level))


def marks(
    source: Sources = (),
    *,
    notebooks: Sources = (),
    class_list: str | PathLike[str] | Iterable[str] | None = None,
    as_shown: bool = False,
) -> Any:
    """Mark hand-ins: a folder, a zip, files, a form's export, or codes as text.

    With no `source`, it is a page to drop them on. `notebooks` are your own lessons, or folders
    of them, which are run to mark the tries. `class_list` is a file or a list of names. If you
    have changed a question or its answer, `as_shown=True` keeps the marks that students saw.

    What it returns has `.to_csv(path)`, `.to_excel(path)`, `.to_pandas()`, and `.problems`: what
    could not be read or marked, and why.
    """
    from cardlab.results.marking.page import MarksPage

    given = as_now(source), as_now(notebooks), as_now(class_list)
    return show(lambda: MarksPage(*given, as_shown), kind="marks")


def editor() -> Any:
    """Write a lesson with no Python, beside the student's view, and send it as a link."""
    from cardlab.results.editor.page import Editor

    return show(Editor, kind="editor")


def gradebook(name: str | None = None, *, notebooks: Sources = ()) -> Any:
    """A class's marks for the term. The class is made if it is new. With no `name`, a list of them.

    On your own computer it is the file that `cardlab class` opens. On a site, the browser keeps it.
    `notebooks` are your own lessons, or folders of them, as for `marks`.
    """
    from cardlab.results.class_file import checked_name
    from cardlab.results.marking.page import paths_in
    from cardlab.results.term.classes import Classes, ClassesPage
    from cardlab.results.term.in_browser import InBrowser

    classes: type[Classes] = InBrowser
    if may_use_the_disk():
        from cardlab.results.term.disk import InFolder

        classes = InFolder
    wanted = "" if name is None else checked_name(str(name))
    own = paths_in(notebooks)
    return show(lambda: ClassesPage(classes(), wanted, own), kind="gradebook")


def class_and_site() -> Any:
    """The part of the desk that starts a live class, and builds a static site or a SCORM zip.

    It works only on the desk of plain `cardlab`. Anywhere else, it says how to get there.
    """
    from cardlab.api._class_and_site import ClassAndSite

    return show(ClassAndSite, kind="class_and_site")


def pool(
    question: Quantity | None = None, given: Quantity | None = None, *, title: str | None = None
) -> Any:
    """Paste or upload students' hand-ins and tallies, and see everyone's deals together.

    Give the same question as the students gave `experiment`. With none, there is a menu of the
    experiments in cardlab's own lessons and games.

    What it returns has `.add(path_or_text)`, which raises a ValueError where the page would
    refuse, and the totals so far as `.people` and `.deals`.
    """
    from cardlab.lessons.contents import NOTEBOOKS
    from cardlab.results.menus import pool_menu
    from cardlab.results.pooling.pool_page import Pooling
    from cardlab.screens.explorers.asked import ask

    if question is not None:
        asked = ask(question, given, title)
        return show(lambda: Pooling(asked), kind="pool", title=asked.title)
    if given is not None or title is not None:
        raise TypeError("Give the question too: cl.pool(question, given, title=...).")
    return show(lambda: Pooling(pool_menu(NOTEBOOKS)), kind="pool")
