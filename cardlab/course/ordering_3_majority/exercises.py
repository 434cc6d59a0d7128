"""Majority votes and Condorcet's paradox."""

from collections.abc import Sequence
from functools import cache, partial
from random import Random
from typing import Any

from cardlab.cards import CUBE, Card
from cardlab.course._shared import SUIT_LINE, THREE_LINES, TIE, dealt, evenly, of_a_comparison
from cardlab.engine import pick, shuffled
from cardlab.orders import Order, linear_order, majority
from cardlab.questions.problem import Problem
from cardlab.text.wording import counted, listed

_VOTE = majority("number", "kingdom", SUIT_LINE)
_RULE = f"Three orders vote: {THREE_LINES}. The card that wins more of them wins."
_TRIPS = ("Zoo", "Beach", "Castle")


def who_wins(rng: Random) -> Problem:
    a, b = cards = dealt(2, rng, lambda h: {1, -1} <= {v.compare(*h) for v in _VOTE.voters})
    answer = {1: a.label, -1: b.label, 0: TIE}[_VOTE.compare(a, b)]
    too_few = "That card wins one order, but the other card wins at least as many."
    return Problem(
        f"{_RULE} Which card wins here?",
        answer,
        cards=cards,
        choices=[a.label, b.label, TIE],
        slips={a.label: too_few, b.label: too_few, TIE: "Count votes, however big each lead is."},
        hint="Take the orders one at a time. A tied order votes for nobody.",
        solution=f"{_VOTE.explain(a, b)}.",
    )


def win_the_vote(rng: Random) -> Problem:
    return evenly(who_wins, range(3), rng)


def duels_won(rng: Random, duels: int = 4) -> Problem:
    mine, *others = dealt(
        duels + 1, rng, lambda h: len({_VOTE.compare(h[0], c) for c in h[1:]}) == 3
    )
    results = [_VOTE.compare(mine, other) for other in others]
    answer, words = results.count(1), {1: "Win", 0: "Tie", -1: "Loss"}
    return Problem(
        f"{_RULE} How many of these cards does {mine.label} beat?",
        answer,
        cards=others,
        slips={
            results.count(-1): "That is how many of them beat it.",
            answer + results.count(0): "One order each, with the third tied, is not a win.",
        },
        hint="Hold a vote for each card. Count the orders won and the orders lost.",
        solution="\n".join(
            f"{words[result]} against {other.label}. {_VOTE.explain(mine, other)}."
            for other, result in zip(others, results, strict=True)
        )
        + f"\nSo it beats {counted(answer, 'card')}.",
    )


def cards_beaten(rng: Random) -> Problem:
    return evenly(partial(duels_won, duels=6), range(1, 5), rng)


@cache  # marking a class makes each version many times
def _vote_and_circles(*suits: str) -> tuple[Any, list[Any]]:
    vote = majority("number", "kingdom", linear_order("suit", suits))
    return vote, list(vote.cycles(CUBE))


def close_the_circle(rng: Random) -> Problem:
    suits = shuffled(["Rock", "Paper", "Scissors"], rng)
    vote, circles = _vote_and_circles(*suits)
    circle, start = pick(circles, rng), pick(range(3), rng)
    a, b, answer = circle[start:] + circle[:start]
    rest = shuffled(CUBE.without(circle), rng)
    too_strong = [card for card in rest if vote.beats(card, a)][:2]
    too_weak = [card for card in rest if vote.beats(b, card)][:2]
    slips = {c.label: f"It beats {a.label}, but {b.label} does not beat it." for c in too_strong}
    slips |= {c.label: f"It loses to {b.label}, but does not beat {a.label}." for c in too_weak}
    return Problem(
        "Three orders vote: number (1 < 2 < 3), Kingdom (Jack < Queen < King) and, this time, "
        f"{' < '.join(suits)}. {a.label} beats {b.label}. Which card makes a circle with them?",
        answer.label,
        cards=[a, b],
        choices=shuffled([answer.label, *slips], rng),
        slips=slips,
        hint="In a circle of three lines, no two cards share a face, a number or a suit.",
        solution=f"It loses to {b.label}. {vote.explain(b, answer)}.\n"
        f"And it beats {a.label}. {vote.explain(answer, a)}.",
    )


def _ballots(options: Sequence[Card]) -> list[list[Card]]:
    """Three rankings, best first, in which each option comes first, second and last."""
    return [[*options[start:], *options[:start]] for start in range(3)]


def _votes(sizes: Sequence[int], ballots: list[list[Card]], a: Card, b: Card) -> int:
    """How many people put `a` above `b`."""
    return sum(n for n, each in zip(sizes, ballots, strict=True) if each.index(a) < each.index(b))


def _election(sizes: Sequence[int], ballots: list[list[Card]]) -> Order:
    votes = partial(_votes, sizes, ballots)
    return Order("show of hands", lambda a, b: votes(a, b) - votes(b, a))


def _said(people: object, ballot: list[Card]) -> str:
    return f"{people} people rank them {', '.join(map(str, ballot))}."


def enough_for_a_circle(rng: Random) -> Problem:
    small, lead = pick(range(3, 10), rng), pick(range(2, 8), rng)
    big = small + lead
    a, b, c = options = [Card(name) for name in "ABC"]
    ballots = _ballots(options)
    answer = next(n for n in range(big) if _election([big, small, n], ballots).cycles(options))
    lines = "\n".join(map(_said, [big, small, "Some more"], ballots))
    return Problem(
        f"A club votes on plans A, B and C, two at a time. Each ranking is best first.\n{lines}\n"
        "What is the fewest people in the last group that makes the votes go round in a circle?",
        answer,
        slips={
            1: f"With only one, {a} still beats both of the others.",
            lead: f"Then {c} only ties with {a}. It has to win.",
            big: "That makes a circle, but so do fewer people.",
        },
        hint=f"{a} beats {b}, and {b} beats {c}. Who would vote for {c} against {a}?",
        solution=f"Against {c}, {a} gets {big} votes. {c} gets {small}, plus the last group.\n"
        f"So {c} needs {answer} more to win. {a} still beats {b}, and {b} still beats {c}.",
    )


def class_trip(rng: Random) -> Problem:
    sizes = shuffled(pick([(7, 8, 10), (6, 9, 12), (5, 11, 13), (4, 6, 15), (5, 7, 17)], rng), rng)
    options = [Card(name) for name in shuffled(_TRIPS, rng)]
    ballots = _ballots(options)
    election = _election(sizes, ballots)
    a, b, waiting = shuffled(options, rng)
    [finalist] = election.unbeaten([a, b])
    [winner] = election.unbeaten([finalist, waiting])

    def score(x: Card, y: Card) -> str:
        counts = sorted([_votes(sizes, ballots, x, y), _votes(sizes, ballots, y, x)])
        return f"{election.explain(x, y)}, by {counts[1]} votes to {counts[0]}."

    slips = {each.name: f"{each} goes out in the first vote." for each in (a, b)}
    slips[finalist.name] = f"{finalist} wins the first vote. Now count the second."
    slips[waiting.name] = "Waiting is sure to win only in a circle. Count the second vote."
    lines = "\n".join(map(_said, sizes, ballots))
    return Problem(
        f"A class is choosing among {listed(_TRIPS)} for a trip. Each ranking is best first.\n"
        f"{lines}\nThey vote on {a} or {b}, and then on the winner or {waiting}. "
        "Everyone votes for the one that they like more. Where do they go?",
        winner.name,
        choices=_TRIPS,
        slips=slips,
        hint="In each vote, cover up the third place. Which of the two does each group put higher?",
        solution=f"{score(a, b)}\nThen {score(finalist, waiting)}",
    )


def three_votes(rng: Random) -> Problem:
    sizes = shuffled(pick([(3, 4, 6), (4, 5, 8), (2, 6, 7), (2, 3, 8), (3, 5, 9)], rng), rng)
    options = [Card(name) for name in shuffled(_TRIPS, rng)]
    ballots, parts = _ballots(options), {}
    for letter, (a, b, _) in zip("abc", ballots, strict=True):
        votes, against = _votes(sizes, ballots, a, b), _votes(sizes, ballots, b, a)
        parts[letter] = Problem(
            f"How many vote for {a} against {b}?",
            votes,
            slips={against: f"That is how many vote for {b}."},
            hint=f"Add up every group that puts {a} anywhere above {b}.",
            solution=f"Two groups put {a} above {b}, so it gets {votes} votes to {against}.",
        )
    winners = _election(sizes, ballots).unbeaten(options)
    parts["d"] = Problem(
        "Which is the Condorcet winner?",
        winners[0].name if winners else "There is none",
        choices=[*_TRIPS, "There is none"],
        hint="It must win both of its votes.",
        solution=f"{winners[0]} wins both of its votes."
        if winners
        else "Each wins one vote and loses one, so they make a circle.",
    )
    lines = "\n".join(map(_said, sizes, ballots))
    return Problem(
        f"A club votes on three trips. Each ranking is best first.\n{lines}", parts=parts
    )


EXERCISES = [
    win_the_vote,
    cards_beaten,
    close_the_circle,
    enough_for_a_circle,
    class_trip,
    three_votes,
]
CODING = {"majority-vote": of_a_comparison(_VOTE)}
