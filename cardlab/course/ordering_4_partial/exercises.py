"""Partial orders, their diagrams, and rules for combining."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import comb
from random import Random

from cardlab.cards import CUBE, Card
from cardlab.cards.pass_pass import COLOURS, FOUR_COLOURS
from cardlab.course._shared import SUIT_LINE, THREE_LINES, TIE, evenly, higher, of_a_comparison
from cardlab.engine import pick, shuffled
from cardlab.games.pass_pass.rules import colour_sums, ranked
from cardlab.orders import Order, no_worse, partial_order
from cardlab.questions.problem import Problem
from cardlab.text.wording import listed

_KINDS = {
    "single card": (0,),
    "set of two": (0, 0),
    "set of three": (0, 0, 0),
    "run of two": (0, 1),
    "run of three": (0, 1, 2),
}
_HIGHER_MELD = partial_order("higher meld", lambda a, b: a.kind == b.kind and a.rank >= b.rank)
_RULE = "A meld beats only a lower meld of the same kind and size. Each run here is in one suit."
_APART = "They cannot be compared"


def _meld(kind: str, rank: int) -> Card:
    return Card("-".join(str(rank + step) for step in _KINDS[kind]), kind=kind, rank=rank)


def _some_melds(rng: Random) -> list[Card]:
    sizes = pick([(3, 3), (4, 2), (4, 3), (3, 2, 1), (3, 2, 2), (4, 2, 1), (3, 2, 1, 1)], rng)
    kinds = zip(shuffled(_KINDS, rng), sizes, strict=False)
    melds = [_meld(kind, rank) for kind, n in kinds for rank in shuffled(range(2, 9), rng)[:n]]
    return shuffled(melds, rng)


def two_melds(rng: Random) -> Problem:
    kind, other = shuffled(list(_KINDS)[1:], rng)[:2]
    first, second = shuffled(range(2, 9), rng)[:2]
    a, b = _meld(kind, first), _meld(pick([kind, other], rng), second)
    winners = _HIGHER_MELD.unbeaten([a, b])
    if _HIGHER_MELD.comparable(a, b):
        answer, why = winners[0].name, f"Each is a {kind}, so the higher ranks win."
        wrong = "That one has the lower ranks."
    else:
        answer = _APART
        why = f"{a} is a {a.kind} and {b} is a {b.kind}, so neither beats the other."
        wrong = "Ranks count only when the kind and the size both match."
    slips = {
        a.name: wrong,
        b.name: wrong,
        TIE: "To tie, melds need the same kind, size and ranks.",
        _APART: "Look again: they have the same kind and size.",
    }
    return Problem(
        f"{_RULE}\nWhich is higher, {a} or {b}?",
        answer,
        choices=list(slips),
        slips=slips,
        hint="Is each a set or a run? How many cards has it? Only then look at the ranks.",
        solution=why,
    )


def higher_meld(rng: Random) -> Problem:
    problem = evenly(two_melds, (0, 1, 3), rng)  # they never tie
    slips = {choice: said for choice, said in problem.slips.items() if choice != TIE}
    return replace(problem, choices=[each for each in problem.choices if each != TIE], slips=slips)


def top_colour(rng: Random) -> Problem:
    while True:
        trick = tuple(shuffled(FOUR_COLOURS, rng)[:5])
        sums, highest = colour_sums(trick), max(trick, key=lambda card: card.number)
        answer = ranked(trick)[0].colour
        if answer != highest.colour and len(set(sums.values())) == len(sums) > 2:
            break
    slips = {colour: f"The {colour} cards come to only {total}." for colour, total in sums.items()}
    slips[highest.colour] = "No card is higher than its best, but Pass Pass adds each colour up."
    return Problem(
        f"A Pass Pass trick holds {listed([card.label for card in trick])}. "
        "Which is the top colour?",
        answer,
        cards=trick,
        choices=[colour for colour in COLOURS if colour in sums],
        slips=slips,
        hint="The top colour is the one with the biggest sum.",
        solution=f"The sums are {listed([f'{colour} {n}' for colour, n in sums.items()])}.",
    )


def lines_in_a_diagram(rng: Random) -> Problem:
    melds = _some_melds(rng)
    answer = len(_HIGHER_MELD.covers(melds))
    towers = Counter(meld.kind for meld in melds)
    drawn = [str(_HIGHER_MELD.sort([m for m in melds if m.kind == kind])) for kind in towers]
    return Problem(
        f"{_RULE}\nDraw the diagram of {listed(melds)}. Join a winner to a loser only if no "
        "other meld here comes between them. How many lines do you draw?",
        answer,
        slips={
            sum(_HIGHER_MELD.beats(*pair) for pair in permutations(melds, 2)): (
                "That is a line for every win. Leave out those that skip over a meld."
            ),
            len(melds) - 1: "That puts them all in one tower. Different kinds are not joined.",
            comb(len(melds), 2): "That joins every pair, even those that cannot be compared.",
        },
        hint="Make a tower for each kind and size of meld, with the highest on top.",
        solution=f"The towers are {'; '.join(drawn)}.\nEach has one line fewer than it has melds: "
        f"{' + '.join(str(size - 1) for size in towers.values())} = {answer}.",
    )


def count_the_lines(rng: Random) -> Problem:
    return evenly(lines_in_a_diagram, (3, 4, 5), rng)


def cannot_be_compared(rng: Random) -> Problem:
    card, fair = pick(CUBE[1:-1], rng), no_worse("number", "kingdom", SUIT_LINE)
    answer = sum(not fair.comparable(card, other) for other in CUBE)
    below = sum(fair.beats(card, other) for other in CUBE)
    above = sum(fair.beats(other, card) for other in CUBE)
    steps = [1 + "JQK".index(card.face), card.number, 1 + "RPS".index(card.suit)]
    return Problem(
        f"Use three orders: {THREE_LINES}. A card wins only if it is better in at least one and "
        "worse in none. How many of the other 26 cube cards cannot be compared with this one?",
        answer,
        cards=[card],
        slips={
            answer + below: "That is all that do not beat it. Take away those that it beats.",
            answer + above: "That is all that it does not beat. Take away those that beat it.",
            above + below: "That is how many can be compared with it.",
        },
        hint="Count the cards that it beats, and the cards that beat it. What is left?",
        solution="Multiply the choices of face, number and suit, and take off the card itself.\n"
        f"It beats {' × '.join(map(str, steps))} − 1 = {below} cards, and loses to "
        f"{' × '.join(str(4 - step) for step in steps)} − 1 = {above}.\n"
        f"That leaves 26 − {below} − {above} = {answer}.",
    )


def neither_wins(rng: Random) -> Problem:
    return evenly(cannot_be_compared, (8, 12, 16), rng)


def shortlist(rng: Random) -> Problem:
    better = no_worse(Order("price", lambda a, b: b.price - a.price), higher("hours"))
    while True:
        prices, hours = shuffled(range(20, 100, 10), rng), shuffled(range(6, 30, 3), rng)
        speakers = [Card(name, price=prices[n], hours=hours[n]) for n, name in enumerate("ABCDEF")]
        if 1 < len(best := better.unbeaten(speakers)) < len(speakers):
            break
    answer = len(best)
    lines = "\n".join(
        f"{each} costs ${each.price} and lasts {each.hours} hours." for each in speakers
    )
    reasons = [
        f"{each} is out: {next(b for b in best if better.beats(b, each))} is better in both ways."
        for each in speakers
        if each not in best
    ]
    return Problem(
        f"You want a cheap speaker with a long battery life.\n{lines}\n"
        "Cross out a speaker if another is both cheaper and longer lasting. How many are left?",
        answer,
        slips={
            2: "Look beyond the cheapest and the longest lasting. One in between can stay too.",
            len(speakers) - answer: "That is how many you cross out.",
            1: "No speaker here is best in both ways, so more than one is left.",
        },
        hint="Go from cheapest to dearest. Keep one only if it outlasts every cheaper one.",
        solution="\n".join([*reasons, f"That leaves {listed(best)}: {answer} speakers."]),
    )


def speakers_left(rng: Random) -> Problem:
    return evenly(shortlist, range(2, 6), rng)


def robots_apart(rng: Random) -> Problem:
    speed, power = pick(range(4, 8), rng), pick(range(4, 8), rng)
    ways = [(1, -1), *shuffled([(-1, 1), (1, 1), (-1, -1), (0, 1), (-1, 0)], rng)[:4]]
    robots = {
        f"speed {speed + x * pick((1, 2), rng)}, power {power + y * pick((1, 2), rng)}": (x, y)
        for x, y in shuffled(ways, rng)
    }
    apart = [name for name, (x, y) in robots.items() if x * y < 0]
    return Problem(
        "One robot beats another if it is better at something, and worse at nothing. Mine has "
        f"speed {speed} and power {power}. Which of these cannot be compared with it?",
        set(apart),
        choices=list(robots),
        slips={
            name: f"The one with {name} {'beats' if x + y > 0 else 'loses to'} mine."
            for name, (x, y) in robots.items()
            if name not in apart
        },
        hint="Look for a robot that is ahead in one score and behind in the other.",
        solution="\n".join(f"With {name}, it is ahead once and behind once." for name in apart),
    )


EXERCISES = [higher_meld, top_colour, count_the_lines, neither_wins, speakers_left, robots_apart]
CODING = {"no-worse": of_a_comparison(no_worse("number", "alphabet"))}
