"""Things for a student to handle. They carry no marks, and each gives its step a tick."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from cardlab import orders
from cardlab.cards import Card, Deck
from cardlab.lessons.hosting import show
from cardlab.orders import Order
from cardlab.orders.comparison import different
from cardlab.text import limits
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, unknown

if TYPE_CHECKING:
    from cardlab.odds import Quantity
    from cardlab.odds.pictures.trees import Tree


def tap(
    event: Quantity, given: Quantity | None = None, *, title: str = "", id: str | None = None
) -> Any:
    """Tap the outcomes that count, out of up to 64, and watch the fraction build.

    `given` is a clue, which then makes the others fall away. `title` is the task in your own words.
    """
    from cardlab.screens.handling.laid_out import LaidOut
    from cardlab.screens.handling.tap import Tap

    space = LaidOut(event, given)
    title = str(title or f"Tap every outcome where {space.words[0]}.")
    return show(partial(Tap, space, title), kind="tap", id=id, title=title)


def recap(text: str, *, title: str = "", id: str | None = None) -> Any:
    """Notes with gaps to fill, as in `"A chance is at most [1|6 -> That is a die.|100]."`

    The right choice comes first, and they are shown shuffled. A reason may follow `->`.
    """
    from cardlab.screens.handling.recap import Notes, Recap

    notes, title = Notes(text), str(title or "")
    return show(partial(Recap, notes, title), kind="recap", id=id, title=title or notes.blanked)


def send_down(
    *stages: Quantity | Tree,
    given: Quantity | None = None,
    event: Quantity | None = None,
    noun: str = "times",
    title: str = "",
    seed: int | None = None,
    id: str | None = None,
) -> Any:
    """Send deals down a tree, watch them pile up at its ends, and add the ends up.

    It takes what `tree` takes, or a tree. With a `seed`, the deals are the same every time.
    """
    from cardlab.odds.pictures.trees import Tree, tree
    from cardlab.screens.handling.send_down import SendDown

    asked: Any = stages
    is_made = len(stages) == 1 and isinstance(stages[0], Tree)
    made = asked[0] if is_made else tree(*asked, given=given, event=event, noun=noun)
    make = partial(SendDown, made, str(title or "Send deals down the tree."), seed=seed)
    return show(make, kind="send_down", id=id, title=str(title or made), takes_seed=seed is None)


def slider(
    function: Callable[[Any], Any],
    values: Iterable[Any],
    *,
    label: str = "Value",
    start: Any = None,
    shade: Any = None,
    title: str = "",
    id: str | None = None,
) -> Any:
    """Move a slider through up to 101 `values`, and watch a distribution or a chance answer.

    `function(value)` gives a random number, an event, a `distribution` or a `P`. A dictionary of
    values names each one. `shade` is the least and the most of a part to colour, such as
    `(10, None)`, or a function of the value that gives them.
    """
    from cardlab.screens.handling.slider import Slider, Slides

    slides, title = Slides(function, values, shade), str(title or "Move the slider.")
    make = partial(Slider, slides, str(label), slides.place_of(start), title)
    return show(make, kind="slider", id=id, title=f"{label}: {title}")


def sort_cards(
    a: Quantity,
    b: Quantity,
    c: Quantity | None = None,
    into: str = "venn",
    *,
    title: str = "",
    id: str | None = None,
) -> Any:
    """Sort up to 64 outcomes into the Venn diagram of two or three events, by dragging or tapping.

    `into="table"` makes it the two-way table of two. Name the events with `.named`.
    """
    from cardlab.odds.facts import population_of
    from cardlab.odds.quantity import as_event
    from cardlab.screens.handling.laid_out import LaidOut
    from cardlab.screens.handling.sort_cards import SortCards

    events = [a, b] if c is None else [a, b, c]
    if into not in ("venn", "table"):
        raise Refusal(unknown("diagram", into, ("venn", "table")))
    if into == "table" and c is not None:
        raise Refusal('A two-way table has two events. For three, choose "venn".')
    if population_of([*map(as_event, events)]):
        raise Refusal("Events made from facts have no outcomes to sort. Draw them with cl.venn.")
    space = LaidOut(a, None, *events[1:])
    make = partial(SortCards, space, into == "table", str(title or ""))
    return show(
        make, kind="sort_cards", id=id, title=str(title or f"Sort by {listed(space.words)}")
    )


def line_up(
    order: str | Order, cards: Iterable[Card | str], *, title: str = "", id: str | None = None
) -> Any:
    """Put up to 7 cards in a line so that each beats all those after it, or find that none can.

    `cards` may be names, such as `["Pizza", "Curry"]`. `title` is the task in your own words.
    """
    from cardlab.screens.handling.line_up import LineUp

    if isinstance(cards, Iterable) and not isinstance(cards, str):
        cards = Deck(limits.LINED_UP.listed(cards))
    hand, rule = different(cards, limits.LINED_UP), orders.order(order)
    if len(hand) < 2:
        raise Refusal("Give at least two different cards.")
    rule.sort(hand)  # so that an order which cannot place a card says so now
    make = partial(LineUp, rule, hand, str(title or ""))
    return show(make, kind="line_up", id=id, title=str(title or f"Line up {hand} by {rule}"))
