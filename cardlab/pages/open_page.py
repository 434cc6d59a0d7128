"""The screens of the page that this process is showing, under the ids that `read` gives them."""

from typing import NamedTuple

from cardlab.pages.hosting import Recipe
from cardlab.screens.ids import numbered
from cardlab.ui.screen import Screen


class Open(NamedTuple):
    recipe: Recipe
    screen: Screen


screens: dict[str, Open] = {}


def open_screen(recipe: Recipe) -> tuple[str, Screen]:
    name = recipe.id or numbered([*screens, recipe.own_id])[-1]
    screens[name] = Open(recipe, recipe())
    return name, screens[name].screen
