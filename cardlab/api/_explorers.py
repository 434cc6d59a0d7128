"""Screens for trying out chance and orders."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from cardlab.cards import Card
from cardlab.lessons import hosting
from cardlab.lessons.hosting import as_now, show
from cardlab.orders import Order
from cardlab.results.migrations.ids import is_built_in, stored_id
from cardlab.text.refusal import Refusal

if TYPE_CHECKING:
    from cardlab.odds import Quantity
    from cardlab.odds.bag import Cards
    from cardlab.odds.explaining import Explanation
    from cardlab.screens.explorers.sample_space import Given
    from cardlab.screens.questions.handing_in import HandingIn
    from cardlab.screens.tallies.tally import Tally
    from cardlab.ui.screen import Screen


def experiment(
    question: Quantity,
    given: Quantity | None = None,
    *,
    title: str | None = None,
    seed: int | None = None,
    id: str | None = None,
    simple: bool = False,
) -> Any:
    """Predict the answer to a question, deal to test it, and then see the exact count.

    The question is an event, a number such as a total, or a category such as a pattern.
    `title` is the question in your own words. With a `seed`, the deals are the same every time.
    An `id` names it in stored results. Without one, it is known by its question and title.
    A `simple` one deals up to 100 at a time, and draws only a count, a share and bars.
    """
    from cardlab.screens.explorers.asked import ask
    from cardlab.screens.explorers.experiment import Experiment

    asked = ask(question, given, title)
    known_as = stored_id(id) if is_built_in(id) else None
    id = known_as or id
    make = partial(
        Experiment,
        question,
        given,
        title=asked.title,
        seed=seed,
        known_as=known_as,
        hand_in=_hand_in,
        simple=simple,
    )
    return show(
        make, kind="experiment", id=id, title=asked.title, takes_seed=seed is None, asked=asked
    )


def _hand_in(experiment: Screen) -> HandingIn:
    from cardlab.results.packing import Gathering
    from cardlab.screens.questions.handing_in import HandingIn

    return HandingIn(Gathering(experiment))


def question_builder(decks: Mapping[str, Cards] | None = None, *, seed: int | None = None) -> Any:
    """Choose a deck, a hand, an event and a condition. See the chance, its count and its Python.

    `decks` adds your own, by name: `{"the sweets": ["Red", "Red", "Blue"]}`.
    With a `seed`, the deals are the same every time.
    """
    from cardlab.screens.explorers.question_builder import QuestionBuilder

    if isinstance(decks, Mapping):
        decks = {name: as_now(cards) for name, cards in decks.items()}
    make = partial(QuestionBuilder, decks, seed=seed)
    return show(make, kind="question_builder", takes_seed=seed is None)


def uncover(working: Explanation | Quantity, title: str = "") -> Any:
    """A working from `explain`, in large type, to be uncovered a line at a time.

    `title` is the question in your own words.
    """
    from cardlab.odds.explaining import Explanation, explain
    from cardlab.screens.explorers.uncovering import Uncovering

    working = working if isinstance(working, Explanation) else explain(working)
    title = str(title or f"{working._worked.sought} = ?")
    return show(partial(Uncovering, working, title), kind="uncover", title=title)


def sample_space(
    a: Given | None = None,
    b: Given | None = None,
    *,
    deck: Iterable[Card | str | float] | None = None,
    names: Sequence[str] = ("", ""),
    show: str = "venn",
    menus: bool = True,
) -> Any:
    """Every card of a deck, lit by two events: the cube deck, unless you give another.

    `a` and `b` are events about one random card or about two dice, which make a grid, or else
    functions of a card. `names` says them in words.
    `show` is "cards", "venn", "table", "tree", "addition" or "independence".
    With `menus=False` the reader keeps to these events and this view.
    """
    from cardlab.screens.explorers.sample_space import SampleSpace

    deck, names = as_now(deck), as_now(names)
    make = partial(SampleSpace, a, b, deck=deck, names=names, show=show, menus=menus)
    return hosting.show(make, kind="sample_space")


def order_explorer(
    order: str | Order = "majority",
    cards: Iterable[Card | str] | None = None,
    *,
    activity: str = "compare",
    orders: Iterable[str | Order] | None = None,
    menus: bool = True,
    seed: int | None = None,
) -> Any:
    """Explore an order on some cards: the cube deck, unless you give others.

    `activity` is where it opens: "compare", "graph", "circle" or "sort". `orders` are the others
    on the menu. With `menus=False` the reader keeps to this order and this activity.
    """
    from cardlab.screens.explorers.order_explorer import OrderExplorer

    cards, orders = as_now(cards), as_now(orders)
    make = partial(
        OrderExplorer, order, cards, activity=activity, orders=orders, menus=menus, seed=seed
    )
    return show(make, kind="order_explorer", takes_seed=seed is None)


def shuffle_test(
    groups: Mapping[str, tuple[int, int]] | Tally, success: str = "", *, seed: int | None = None
) -> Any:
    """Test the claim that the first of two groups does better, by shuffling their results.

    Give each group's successes and size, as in `{"soaked": (8, 10), "dry": (3, 10)}`, and a word
    for a `success`. Or give a `Tally` with two rows, whose first column is success. That uses the
    reader's own games, or in a live class everyone's.
    """
    from cardlab.screens.tallies.shuffle_test import ShuffleTest, group
    from cardlab.screens.tallies.tally import Tally

    data: Any = groups
    if isinstance(groups, Tally) and len(groups.rows) == 2 and groups.columns:
        names, success, follows = groups.rows, success or groups.columns[0], groups._id
    elif isinstance(groups, Mapping) and list(map(_length, groups.values())) == [2, 2]:
        names, data, follows = list(groups), [group(*each) for each in groups.values()], None
    else:
        raise Refusal(
            'Give two groups, as in cl.shuffle_test({"soaked": (8, 10), "dry": (3, 10)}), or a '
            "cl.Tally with two rows and some columns."
        )
    first, second = map(str, names)
    make = partial(ShuffleTest, (first, second), success or "succeeded", data, seed=seed)
    title = f"{first} or {second}"
    return show(make, kind="shuffle_test", title=title, takes_seed=seed is None, follows=follows)


def _length(given: object) -> int:
    return len(given) if isinstance(given, tuple | list) else 0
