"""Drawing what has been dealt: the buttons, the latest cards, their totals and the verdict."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import isfinite
from typing import Any

import numpy as np

from cardlab.odds import Distribution, Quantity
from cardlab.odds.anatomy import has_stages, subject_of, unnamed
from cardlab.odds.arithmetic import UNDEFINED
from cardlab.odds.process import ProcessResult
from cardlab.odds.simulation import Simulation, Trial
from cardlab.odds.waiting import Tries
from cardlab.screens.explorers._outcomes import outcomes
from cardlab.screens.explorers._setting import parts_on_show
from cardlab.screens.explorers.dealing import Dealing, Kind
from cardlab.text.numbers import brief, decimal, percent, shown, with_decimal
from cardlab.text.wording import listed
from cardlab.ui.charts import bar_chart
from cardlab.ui.nodes import Node, button, el

_MOST_TRIES, _MOST_EACH = 40, 2
_SAMPLE = 2000  # tries
PATTERNS = "A pattern such as 3-2 means three alike, and two others alike."
_MOST_CARDS = 60


def deal_buttons(dealing: Dealing, deal: Callable[[int], None], sizes: tuple[int, ...]) -> Node:
    """The one to try next stands out. All of them work in the middle of a run."""
    dealt = dealing.totals.trials
    suggested = next((size for size in sizes if size > dealt), None)
    return el(
        ".cl-lab-buttons",
        [
            button(
                f"{dealing.go.verb} {size:,}",
                partial(deal, size),
                main=size == suggested,
                data_any_turn=True,
                data_focus=size == 1,
            )
            for size in sizes
        ],
        dealing.waiting > 0 and button("Stop", dealing.stop, data_any_turn=True),
        key="deal buttons",
    )


def last_deal(dealing: Dealing, trial: Trial, *, conditional: bool) -> Node:
    on_show, one = dealing.on_show()[:_MOST_CARDS], dealing.go.one
    hands = [
        el(
            ".cl-spot",
            outcomes(hand[:_MOST_CARDS], bag, name),
            len(on_show) > 1 and el(".cl-caption", name),
            len(hand) > _MOST_CARDS and el(".cl-caption", f"and {len(hand) - _MOST_CARDS} more"),
        )
        for name, hand, bag in on_show
    ]
    hands += _tries(dealing)
    if not trial.kept or trial.value is UNDEFINED:
        result = f"The condition did not hold, so this {one} does not count."
    elif isinstance(trial.value, bool):
        result = "✓ Yes, it happened." if trial.value else "✗ No, not this time."
    else:
        result = f"It gave {shown(trial.value)}."
    held = conditional and trial.kept and "The condition held. "
    facts = [
        f"{what[:1].upper()}{what[1:]}{':' if value in ('yes', 'no') else ' is'} {value}. "
        for what, value in dealing.facts.items()
    ]
    number = el("span.cl-fine", f"{one.capitalize()} {dealing.totals.trials:,} ")
    said = el("p", number, el("br"), facts, held, el("b", result))
    return el(".cl-lab-deal", bool(hands) and el(".cl-row", hands), said, key="last deal")


def _tries(dealing: Dealing) -> Iterator[Node]:
    """If the question is about one wait, what its tries came to."""
    subject = subject_of(dealing.roots[0])
    wait = None if subject is None else unnamed(subject)
    if isinstance(wait, ProcessResult) and isinstance(wait._process, Tries) and dealing.last:
        length = dealing.facts.get(str(subject), str(dealing.last.value))
        if length.isdecimal():
            yield from tries_shown(wait._process.event, int(length), dealing.totals.trials)


def so_far(dealing: Dealing, *, conditional: bool) -> Node:
    """The estimate in words."""
    totals = dealing.totals
    if not dealing.trail:
        return el(
            "p.cl-lab-so-far",
            f"The condition has not held yet, in {_goes(dealing, totals.trials)}.",
        )
    _, mean, low, high = dealing.trail[-1]
    write: Callable[[float], str] = percent if dealing.follow else decimal
    deals = _goes(dealing, totals.kept) + (" that counted" if conditional else "")
    if dealing.follow:
        what = "It happened" if dealing.follow[0] is True else f"{shown(dealing.follow[0])} came up"
        found = f"{what} in {dealing.hits:,} of {deals}: "
    else:
        found = f"The average of {deals} is "
    band = isfinite(high - low) and f" The true value is probably {write(low)} to {write(high)}."
    return el("p.cl-lab-so-far", found, el("b", write(mean)), ".", band)


def histogram(dealing: Dealing, exact: Distribution | None) -> Node:
    times, kept = dealing.totals.times, dealing.totals.kept
    if times is None:
        return el("p", "Too many different results came up to draw a bar for each.")
    shares = {True: 0.0, False: 0.0} if dealing.totals.kinds == {bool} else {}
    shares |= {value: n / kept for value, n in times.items()}
    return bar_chart(shares, exact and exact._listed)


def exactly(value: Fraction, *, chance: bool) -> str:
    """Such as "163/975 ≈ 16.7%"."""
    if brief(value) != str(value):
        return f"about {percent(value) if chance else decimal(value)}"
    if not chance:
        return with_decimal(value)
    equal = Fraction(percent(value)[:-1]) == 100 * value
    return f"{value} {'=' if equal else '≈'} {percent(value)}"


def _goes(dealing: Dealing, number: int) -> str:
    return f"{number:,} {dealing.go.one if number == 1 else dealing.go.many}"


def tries_shown(event: Quantity, wait: int, seed: int) -> Iterator[Node]:
    """So many misses and then a hit. Tries are independent, so any such are as good as others."""
    parts = parts_on_show([event])
    if has_stages([event]) or not 0 < sum(part.size for part in parts) <= _MOST_EACH:
        return
    dealt, answers, _ = Simulation(event, None, seed)._batch(_SAMPLE)
    happened = np.array(answers.values, bool).take(answers.codes)
    hits, misses = np.flatnonzero(happened)[:1], np.flatnonzero(~happened)[: wait - 1]
    if wait > _MOST_TRIES or len(misses) + len(hits) < wait:
        return
    for number, deal in enumerate([*misses, *hits], 1):
        hands = [
            outcomes(
                [part.entries[n] for n in dealt[part][:, deal]], part.source.deck, f"Try {number}"
            )
            for part in parts
        ]
        yield el(".cl-lab-try", hands, data_hit=number == wait)


def verdict(
    kind: Kind, chances: Distribution, exact: Fraction, pick: Any, prediction: Fraction | None
) -> Iterator[Node]:
    name = "average, or expected value," if kind == "number" else "chance"
    if kind == "category":
        best = max(chances.values())
        tops = [shown(value) for value, chance in chances.items() if chance == best]
        names = listed(tops) if len(tops) <= 4 else f"{len(tops)} results"
        tie = "is the most likely" if len(tops) == 1 else "tie as the most likely"
        yield el("p", el("b", names), f" {tie}.")
        name = f"chance of {shown(pick)}"
    written = exactly(exact, chance=kind != "number")
    yield el("p", f"The exact {name} is ", el("b.cl-lab-exact", written))
    if prediction == exact:
        yield el("p", "Your prediction was exactly right!")
    elif prediction is not None:
        side = "high" if prediction > exact else "low"
        gap = abs(prediction - exact)
        by = decimal(gap, 2) if kind == "number" else f"{decimal(100 * gap, 2)} percentage points"
        yield el("p", f"Your prediction was too {side} by {by}.")
