"""Use the menus that set up a table."""

from tests.screens.support import attribute, name_of


def _menu(visitor, label):
    (menu,) = [node for node in visitor.offering("change") if name_of(node) == label]
    return menu, {name_of(option): attribute(option, "value") for option in menu["children"]}


def pick(visitor, label, choice):
    menu, values = _menu(visitor, label)
    visitor.send(menu, "change", values[choice])


def picked(visitor, label):
    menu, values = _menu(visitor, label)
    return next(name for name, value in values.items() if value == attribute(menu, "value"))
