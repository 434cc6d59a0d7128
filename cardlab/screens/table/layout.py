"""How a game is laid out on the table. As it stands, this draws any game plainly."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple

from cardlab.cards import Card, Hidden
from cardlab.engine import Game, Move, View
from cardlab.engine.position import P, Pile, fields_of, piles_of
from cardlab.engine.registry import changes, own_part, owners_of, part_of
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Action, Child, Node, button, copied, el, picture, reused
from cardlab.ui.pieces import fan, row, spot, stack, tag
from cardlab.ui.portable_css import portable

_MOST_SHOWN = 6


class _You(str):
    """The viewer's seat, which is not the same as a player who is nicknamed "You"."""

    __slots__ = ()


YOU: str = _You("You")


class Story(NamedTuple):
    """One move in words, as someone watching would tell it. The past tense suits any name."""

    move: str  # "You led Queen 1 of Paper."
    result: str = ""  # what it settled: "Computer won the pair."
    why: str = ""
    panel: Node | None = None  # the end of a round: play waits while this is read
    minor: bool = False  # nothing to read, so the computer need not wait long after it


def _nothing(text: str) -> None:
    """What a table that is only for looking at does with a click."""


@dataclass(frozen=True)
class Scene(Generic[P]):
    """All that a layout is given. It has a view, so it cannot give a hidden card away."""

    view: View[P]
    names: tuple[str, ...]
    active: bool = False  # whether the viewer may move now
    draft: dict[str, Any] = field(default_factory=dict)  # a move being built; cleared each turn
    play: Callable[[str], object] = _nothing  # make a move, or show the rule that forbids it
    refuse: Callable[[str], object] = _nothing  # show a rule


class Layout(Generic[P]):
    """Draws a game's table. A game's own layout overrides the parts that it needs to.

    It has a `view`, so it cannot give a hidden card away. It also has `now` (the view's position),
    `game`, the `legal` moves, and a `draft` dictionary in which to build a move over several
    clicks. `cover` names the cards on its home-page tile, and `colour` is the cloth's. `style` is
    CSS, or the name of a .css file beside the class, or a tuple of those.
    """

    cover: ClassVar[str] = ""  # the cards on its home-page tile
    colour: ClassVar[str] = "#17664f"  # of the cloth; white text must be easy to read on it
    style: ClassVar[str | tuple[str, ...]] = ()
    _defined_in: ClassVar[Path] = Path()
    _folds_seats: ClassVar[bool] = True  # on a phone, where there are several others

    def __init_subclass__(cls, **given: Any) -> None:
        super().__init_subclass__(**given)
        if "style" in vars(cls):
            cls._defined_in = Path.cwd()

    def __init__(self, scene: Scene[P]) -> None:
        self.scene = scene
        self.view = scene.view
        self.now = scene.view.position
        self.draft = scene.draft
        self.game: Any = scene.view.game
        self.legal = scene.view.moves() if scene.active else ()

    # The parts of the table, from the top down.

    def status(self) -> str:
        """Where the game has got to, such as "Round 1 of 3"."""
        return ""

    def score(self, seat: int) -> str:
        return counted(self.view.scores[seat], "point")

    def held(self, seat: int) -> Child:
        """Another seat's hand."""
        hands = getattr(self.now, "hands", None)
        if not hands:
            return None
        drawn = {card: self.card(card) for card in set(hands[seat])}
        backs = [drawn[card] for card in hands[seat]]
        label = f"{self.whose(seat, first=True)} hand: {counted(len(backs), 'card')}"
        shown = fan(backs, label, "tiny")
        if drawn.keys() <= {Hidden.showing()}:
            shown.attributes["role"] = "img"  # one label says it all
        return shown

    def beside(self, seat: int) -> Child:
        """What else a seat has, such as cards won."""
        return [
            self._plain_pile(place.field, pile, "tiny")
            for place, pile in piles_of(self.now)
            if place.owner == seat and place.field != "hands" and pile
        ]

    def middle(self) -> Child:
        piles = [
            self._plain_pile(place.field, pile, "")
            for place, pile in piles_of(self.now)
            if place.owner is None
        ]
        facts = [
            tag(f"{_heading(name)}: {value}")
            for name, value in fields_of(self.now).items()
            if name != "player" and isinstance(value, int | str) and value != ""
        ]
        return [row(piles), row(facts)]

    def prompt(self) -> str:
        """What the viewer should do, when it is their turn."""
        return "Your turn."

    def hand(self) -> Child:
        """The viewer's own cards."""
        cards = [self.card(card, move=card.name, came_from="stock") for card in self.view.hand]
        return hasattr(self.now, "hands") and fan(cards, "Your hand")

    def controls(self) -> Child:
        """Buttons under the hand: by default, each legal move that is not just a card."""
        in_hand = {card.name for card in self.view.hand}
        return [self.move_button(_heading(m), m) for m in self.legal if m not in in_hand]

    def reminder(self) -> Child:
        """What a learner needs to keep in sight, under the table."""
        return None

    def tell(self, before: P, seat: int, move: Move) -> Story:
        """Narrate the move that led from `before` to now."""
        cards = listed(card.label for card in move.cards)
        did = f"chose “{move}”" if move.words else f"played {cards}"
        gains = [
            f"{self.name(each)} scored {new - old}."
            for each, (old, new) in enumerate(zip(before.scores, self.now.scores, strict=True))
            if new != old
        ]
        return Story(f"{self.name(seat)} {did}.", " ".join(gains))

    def say(self, move: Move) -> str:
        """A move as the coach names it."""
        return _heading(
            " ".join([*map(str, move.words), listed(c.label for c in move.cards)])
        ).strip()

    def tidied(self, hand: Pile) -> Pile:
        """Someone else's hand, as the review shows it."""
        return tuple(sorted(hand, key=self.game.deck.index))

    def hint_label(self, move: Move) -> str:
        """The word on the button that calls follow_hint."""
        return "Play"

    def follow_hint(self, move: Move) -> None:
        self.scene.play(move)

    def verdict(self) -> str:
        """Who won, once the game is over. Leave it empty for the usual wording."""
        return ""

    def _won_by_last_move(self) -> bool:
        """Whether the last move's story says why the game was won."""
        return False

    def plays_itself(self, move: Move) -> bool:
        """Whether a person's only legal move is made for them."""
        return False

    @classmethod
    def art(cls, card: Card) -> str:
        """The SVG markup for a card, or for the back of a hidden one."""
        return _usual_art(card)

    @classmethod
    @cache
    def style_sheet(cls) -> str:
        """The CSS of this layout, after that of the layouts that it extends."""
        sheets = (sheet for kind in reversed(cls.__mro__) for sheet in _sheets_of(kind))
        return "".join(map(portable, sheets))

    # For building those parts.

    def play(self, move: str) -> None:
        """For a click to call: make a move, or show the rule that forbids it."""
        self.scene.play(move)

    def name(self, seat: int) -> str:
        """For the start of a sentence: "You", "Computer", "Player 2"."""
        return self.scene.names[seat]

    def whom(self, seat: int) -> str:
        """For anywhere else in a sentence."""
        return "you" if self.name(seat) is YOU else self.name(seat)

    def _seats_named(self, seats: Sequence[int]) -> str:
        """Several seats, for the start of a sentence: "Computer and you"."""
        return listed([self.name(seats[0]), *map(self.whom, seats[1:])])

    def whose(self, seat: int, first: bool = False) -> str:
        yours = "Your" if first else "your"
        return yours if self.name(seat) is YOU else f"{self.name(seat)}’s"

    def card(
        self,
        card: Card,
        *,
        move: str | None = None,
        on_click: Action | None = None,
        allowed: bool = True,
        picked: bool | None = None,
        badge: str = "",
        key: str = "",
        came_from: str | None = None,
        goes_to: str | None = None,
        **attributes: Any,
    ) -> Node:
        """A card. With a `move` or `on_click` it is a button, dimmed unless it is `allowed`.

        A card slides from wherever one with its `key` (its name, by default) last was. A new
        one comes from the anchor `came_from`, or from the seat that moved. Each seat is an
        anchor ("seat-0"). A card that disappears slides to `goes_to`. Any other `attributes` are
        as for `el`.
        """
        if move is not None:
            on_click, allowed = partial(self.scene.play, move), move in self.legal
        elif on_click and not self.scene.active:
            on_click = partial(self.scene.play, card.name)  # which says whose turn it is
        key = key or ("" if isinstance(card, Hidden) else card.name)
        looks = self.art(card), self.label(card), badge, key, came_from, goes_to
        node = _card(*looks, bool(on_click), self.scene.active, allowed, picked)
        if not (key or on_click or attributes):
            return node
        node = copied(node)
        node.key = key and f"card {key}"
        if on_click:
            node.actions["click"] = on_click
        if attributes:
            more = el("", **attributes)
            node.attributes |= more.attributes
            node.actions |= more.actions
        return node

    def label(self, card: Card) -> str:
        """What a screen reader says for a card."""
        return card.label

    def stock(self, pile: Pile, label: str = "Stock", anchor: str = "stock") -> Node:
        """A face-down pile, with its count."""
        return stack(self.art(Hidden.showing()), len(pile), label, anchor)

    def move_button(self, label: str, move: str, *, main: bool = False, **attributes: Any) -> Node:
        """A button for a move. While the move is illegal, pressing it says why."""
        action = partial(self.scene.play, move)
        return button(label, action, main=main, aria_disabled=move not in self.legal, **attributes)

    def _plain_pile(self, name: str, pile: Pile, size: str) -> Node:
        if pile and isinstance(pile[0], Hidden):
            return spot(self.stock(pile, _heading(name), name), _heading(name), size=size)
        cards = fan([self.card(card) for card in pile[-_MOST_SHOWN:]], _heading(name), size)
        count = f" ({len(pile)})" if len(pile) > _MOST_SHOWN else ""
        return spot(cards if pile else None, _heading(name) + count, size=size)


@lru_cache(512)
def _usual_art(card: Card) -> str:
    return card._picture()


_face = reused(picture)


@reused
def _card(
    art: str,
    label: str,
    badge: str,
    key: str,
    came_from: str | None,
    goes_to: str | None,
    is_button: bool,
    active: bool,
    allowed: bool,
    picked: bool | None,
) -> Node:
    return el(
        "button.cl-card" if is_button else ".cl-card",
        _face(art),
        badge and el("span.cl-badge", badge),
        type="button" if is_button else None,
        role=None if is_button else "img",
        aria_label=f"{label}, {badge}" if badge else label,
        aria_disabled=not (allowed and active) if is_button else None,
        aria_pressed=picked if is_button else None,
        data_dim=active and not allowed,
        data_card=key or None,
        data_from=came_from,
        data_to=goes_to,
    )


def layout_for(game: Game[Any]) -> type[Layout[Any]]:
    if changes(game, "layout"):
        from cardlab.screens.table._borrowed_layout import borrowed  # which extends Layout

        return borrowed(game)
    return part_of(game, "layout") or Layout


def styled_as(layout: Layout[Any]) -> str:
    """The names of the games whose layouts this one is or extends, for CSS to select by."""
    owners = owners_of(layout.game, "layout")
    names = [kind.name for kind in owners if isinstance(layout, own_part(kind, "layout"))]
    return " ".join(names or [layout.game.name])


def _sheets_of(kind: type) -> list[str]:
    style = vars(kind).get("style", ())
    return [
        _sheet_beside(kind, each) if str(each).endswith(".css") else each
        for each in (style if isinstance(style, tuple | list) else [style])
    ]


def _sheet_beside(kind: type, name: str) -> str:
    """A class in a notebook has no file, so its sheet is in the folder that the notebook ran in."""
    module = getattr(sys.modules.get(kind.__module__), "__file__", None)
    file = Path(module or "cell").parent / name
    if not (module and file.is_file()) and (other := getattr(kind, "_defined_in", None)):
        file = other / name if (other / name).is_file() else file
    return file.read_text(encoding="utf-8-sig")


def _heading(name: str) -> str:
    return (name[:1].upper() + name[1:]).replace("_", " ")
