"""An inherited layout, made safe for a variation whose rules it was not written for."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from cardlab.cards import Card
from cardlab.engine import Game
from cardlab.engine.position import fields_of
from cardlab.engine.registry import changes, note_fallback, owners_of, part_of
from cardlab.screens.table.layout import Layout
from cardlab.ui.nodes import Child, Node, el

_PARTS = (
    *("status", "score", "held", "beside", "middle", "prompt", "hand", "controls", "reminder"),
    *("tell", "say", "tidied", "hint_label", "follow_hint", "verdict", "plays_itself", "label"),
)
# The parts that put a rule into words, and so could be untrue once that rule is overridden.
_SPEAK_FOR = {
    "moves": ("prompt", "hint_label", "follow_hint"),
    "play": ("tell", "verdict"),
    "winners": ("tell", "verdict"),
}
_FEW_MOVES = 6


@lru_cache(maxsize=32)
def borrowed(game: Game[Any]) -> type[Layout[Any]]:
    """The layout, with the general one standing in for any part that fails or may be untrue."""
    layout: type[Layout[Any]] = part_of(game, "layout")
    changed = changes(game, "layout")
    if "players" in changed or _fields(game) != _fields(owners_of(game, "layout")[0]()):
        note_fallback(game, "layout")  # it has no place for the new seats or piles
        return Layout

    def part(name: str) -> Any:
        if any(name in _SPEAK_FOR.get(rule, ()) for rule in changed):
            note_fallback(game, f"layout's {name}")
            return getattr(Layout, name)
        return _either(getattr(layout, name), getattr(Layout, name), game)

    parts = {name: part(name) for name in _PARTS}
    art: Callable[[Card], str] = _either(layout.art, Layout.art, game)

    def controls(self: Layout[Any]) -> Child:
        own = el("div", parts["controls"](self))
        return [own.children, _other_moves(self, el("div", own, self.hand(), self.middle()))]

    return type(
        layout.__name__, (layout,), parts | {"controls": controls, "art": staticmethod(art)}
    )


def _fields(game: Game[Any]) -> set[str]:
    return set(fields_of(game.deal(0).position))


def _either(own: Callable[..., Any], general: Callable[..., Any], game: Game[Any]) -> Any:
    def part(*given: Any, **named: Any) -> Any:
        try:
            found = own(*given, **named)
            return list(found) if isinstance(found, Iterator) else found
        except Exception as error:
            note_fallback(game, f"layout's {general.__name__}", error)
            return general(*given, **named)

    return part


def _other_moves(layout: Layout[Any], drawn: Node) -> Child:
    """A button for each legal move that no single click makes."""
    offered = set(_one_click_moves(drawn, layout))
    rest = [move for move in layout.legal if move not in offered]
    buttons = [layout.move_button(Layout.say(layout, move), move) for move in rest]
    if len(buttons) <= _FEW_MOVES:
        return buttons
    return el("details", el("summary", "List the moves"), el(".cl-row", buttons), key="moves")


def _one_click_moves(node: Node, layout: Layout[Any]) -> Iterator[str]:
    click = node.actions.get("click")
    if isinstance(click, partial) and click.func == layout.scene.play:
        yield click.args[0]
    for child in node.children:
        if isinstance(child, Node):
            yield from _one_click_moves(child, layout)
