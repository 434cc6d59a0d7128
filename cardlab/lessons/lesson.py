"""What every host, the publisher and the marker are given."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from cardlab.lessons.cells import Cell
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.steps import Parts, cut, headings
from cardlab.text.markdown import words_of

_FEWEST_STEPS = 3  # in a lesson that does not say whether it has any


@dataclass(frozen=True)
class Lesson:
    """It knows no file format. Its cells have outputs, and it has screens, once it has been run."""

    name: str  # its file's, without the ending
    cells: tuple[Cell, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)  # steps, show_code and hand_in
    given_title: str = ""
    site_title: str = ""
    language: str = "python"
    screens: Mapping[str, Recipe] = field(default_factory=dict)  # by id, shown or not, as made

    @cached_property
    def title(self) -> str:
        """Plain text: as given, or the first "#" heading, or the one heading above all others."""
        if self.given_title:
            return self.given_title
        found = []
        for each in headings(self.cells):
            if each.level == 1:
                return words_of(each.heading) or self.name
            found.append(each)
        top = [each for each in found if each.level == min(found).level]
        return (len(top) == 1 and words_of(top[0].heading)) or self.name

    def with_sources(self, sources: Mapping[int, str]) -> "Lesson":
        """The same lesson, with these in place of some cells' own, by their places."""
        cells = (replace(c, source=sources.get(n, c.source)) for n, c in enumerate(self.cells))
        return replace(self, cells=tuple(cells))

    def parts(self) -> Parts:
        """Its steps and locks, and what stands above and below them."""
        return cut(self.cells, whole=self.settings.get("steps") is False)

    def layout(self) -> str:
        """How a page shows its steps: "steps", one at a time; "tabs"; or "whole"."""
        asked, count = self.settings.get("steps"), len(self.parts().steps)
        if asked and count > 1:
            return "tabs" if asked == "tabs" else "steps"
        return "steps" if count >= _FEWEST_STEPS and self.uses_cardlab else "whole"

    @property
    def uses_cardlab(self) -> bool:
        return any(
            cell.screens or (cell.kind == "code" and "cardlab" in cell.source)
            for cell in self.cells
        )

    @property
    def shown_screens(self) -> list[Recipe]:
        return [each for cell in self.cells for each in cell.screens]

    def shows_code(self, cell: Cell) -> bool:
        asked = cell.has("show-code") or (self.settings.get("show_code") and not cell.plain)
        return bool(asked and cell.kind == "code" and cell.shows_source and cell.source.strip())
