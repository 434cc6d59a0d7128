"""Drawing what has been dealt: the buttons, the latest cards, their totals and the verdict."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isfinite

import numpy as np

from cardlab.odds import Distribution, Quantity
from cardlab.odds.anatomy import has_stages, subject_of, unnamed
from cardlab.odds.arithmetic import UNDEFINED
from cardlab.odds.process import ProcessResult
from cardlab.odds.simulation import Simulation, Trial
from cardlab.odds.waiting import Tries
from cardlab.screens.explorers._pieces import outcomes
from cardlab.screens.explorers._setting import parts_on_show
from cardlab.screens.explorers.dealing import Dealing
from cardlab.text.numbers import decimal, percent, shown
from cardlab.ui.charts import bar_chart
from cardlab.ui.nodes import Child, Node, button, el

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


def latest(dealing: Dealing, otherwise: Child = None) -> Node:
    """The last deal and the estimate in words, once there are any."""
    said = [_last_deal(dealing, dealing.last), _so_far(dealing)] if dealing.last else otherwise
    return el(
        ".cl-lab-stack", said, aria_live="polite", aria_busy=dealing.waiting > 0, key="latest"
    )


def _last_deal(dealing: Dealing, trial: Trial) -> Node:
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
    held = dealing.conditional and trial.kept and "The condition held. "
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
            yield from _tries_shown(wait._process.event, int(length), dealing.totals.trials)


def _so_far(dealing: Dealing) -> Node:
    """The estimate in words."""
    totals = dealing.totals
    if not dealing.trail:
        deals = dealing.go.times(totals.trials)
        return el("p.cl-lab-so-far", f"The condition has not held yet, in {deals}.")
    _, mean, low, high = dealing.trail[-1]
    write: Callable[[float], str] = percent if dealing.follow else decimal
    deals = dealing.go.times(totals.kept) + " that counted" * dealing.conditional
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


def _tries_shown(event: Quantity, wait: int, seed: int) -> Iterator[Node]:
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
