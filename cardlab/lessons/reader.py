"""The one way to read a notebook: run its cells in order, and keep what they show.

No screen is made until a host asks for it. A game that a notebook registers stays registered,
because its screens and saved games find it by name.
"""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlab.lessons._stand_in import StandIn
from cardlab.lessons._surroundings import showing_new_figures, surroundings
from cardlab.lessons.hosting import Recipe, current_host
from cardlab.lessons.page import Code, Page, Prose, Section, sections_of
from cardlab.lessons.plain_python import PlainPython
from cardlab.text.ids import digest, numbered
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted
from cardlab.ui.screen import Screen

if TYPE_CHECKING:  # it needs numpy, which a browser fetches only when it must
    from cardlab.screens.explorers.asked import Asked


class _Cell(NamedTuple):
    kind: str
    source: str
    tags: tuple[str, ...]
    attachments: dict[str, Any]

    @property
    def runs(self) -> bool:
        return self.kind == "code" and "skip-execution" not in self.tags


def read(notebook: Path, runner: type[PlainPython] | None = None) -> Page:
    """Cells are run by `runner`: unless one is given, with IPython if it is installed."""
    if runner is None and find_spec("IPython"):
        runner = resolve_name("cardlab.lessons.with_ipython:WithIPython")
    reading = Reading(notebook, (runner or PlainPython)())
    blocks: list[Prose | Code] = []
    with reading.surroundings():
        for index, cell in enumerate(reading.cells):
            if cell.kind == "markdown":
                blocks.append(Prose(cell.source, cell.tags, cell.attachments))
            elif cell.runs:
                blocks.append(reading.run(index))
    sections = sections_of(blocks)
    return Page(_title(sections, notebook), sections, reading.screens, blocks, _settings(notebook))


def title_of(notebook: Path) -> str:
    """The title that `read` gives, without running anything."""
    prose = [Prose(cell.source, (), {}) for cell in _cells(notebook) if cell.kind == "markdown"]
    return _title(sections_of(prose), notebook)


def _title(sections: list[Section], notebook: Path) -> str:
    return next((each.title for each in sections if each.level == 1), notebook.stem)


def read_for_marking(notebook: Path) -> Page:
    """As `read`, but it refuses questions that would be different the next time."""
    from cardlab.lessons.repeatable import check_repeatable  # a page starts sooner without it

    page = read(notebook)
    check_repeatable(notebook, page.screens, lambda: read(notebook).screens)
    return page


def read_once(notebook: Path) -> Page:
    """A notebook is run again only when it has changed."""
    return _read_once(notebook.absolute(), digest([_cells(notebook), _settings(notebook)]))


@lru_cache(maxsize=64)
def _read_once(notebook: Path, edition: str) -> Page:
    return read_for_marking(notebook)


def experiments_in(notebook: Path) -> "dict[str, Asked]":
    """By id."""
    return {name: each.asked for name, each in read_once(notebook).screens.items() if each.asked}


def _settings(notebook: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(notebook.read_bytes())["metadata"]["cardlab"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _cells(notebook: Path) -> list[_Cell]:
    try:
        return [
            _Cell(
                cell["cell_type"],
                "".join(cell["source"]),
                tuple(
                    tag.replace("remove_", "remove-")
                    for tag in cell.get("metadata", {}).get("tags", ())
                ),
                cell.get("attachments", {}),
            )
            for cell in json.loads(notebook.read_bytes())["cells"]
        ]
    except OSError as error:
        raise Refusal(f"{notebook} cannot be opened: {error.strerror}.") from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Refusal(f"{notebook.name} is not a notebook. Save it again from Jupyter.") from error


class Reading:
    """The host while a notebook runs. With `make`, each screen is made as soon as it is named."""

    def __init__(
        self, notebook: Path, runner: PlainPython, make: Callable[[Recipe], Screen] | None = None
    ) -> None:
        self._name, self._folder = notebook.name, notebook.absolute().parent
        self.cells, self.runner, self._make = _cells(notebook), runner, make
        self.screens: dict[str, Recipe] = {}

    def surroundings(self) -> AbstractContextManager[None]:
        """Cells are run inside this."""
        return surroundings(self._folder, self.runner)

    def run(self, index: int) -> Code:
        number, cell = index + 1, self.cells[index]
        self.runner.outputs = []
        host = current_host.set(self._take)
        try:
            with showing_new_figures(self.runner):
                self.runner.run(cell.source, f"<{self._name}, cell {number}>")
        except (Exception, SystemExit) as error:
            said = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
            if "raises-exception" not in cell.tags:
                start = quoted(cell.source.strip().partition("\n")[0])
                raise Refusal(
                    f"{self._name} stopped at cell {number}, which starts {start}. {said}"
                ) from error
            self.runner.write(said, "stderr")
        finally:
            current_host.reset(host)
        return Code(cell.source, cell.tags, self.runner.outputs)

    def _take(self, recipe: Recipe) -> StandIn:
        if recipe.id in self.screens:
            raise Refusal(f"Two screens have the id {quoted(recipe.id)}. Give each its own.")
        # Screens that would share an id ask the same thing, so their order can tell them apart.
        name = recipe.id or numbered([*self.screens, recipe.own_id])[-1]
        recipe = self.screens[name] = replace(recipe, id=name)
        return StandIn(recipe, self._make(recipe) if self._make else None)
