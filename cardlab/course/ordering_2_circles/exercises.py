"""Orders that go round in a circle."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, prod
from random import Random
from typing import Any

from cardlab.cards import CUBE, Card
from cardlab.course._shared import dealt, some
from cardlab.engine import pick, shuffled
from cardlab.odds import P, random_hand
from cardlab.orders import Order, order
from cardlab.questions.problem import Problem
from cardlab.text.wording import counted, listed

_CIRCLES = (order("suit"), order("republic"))


def top_it(rng: Random) -> Problem:
    by = pick(_CIRCLES, rng)
    pile, *hand = dealt(4, rng, lambda cards: by.cycles(cards[1:]))
    by_result = {by.compare(card, pile): card for card in hand}
    return Problem(
        f"{by.rule} In Top That, which card can you play on this one?",
        by_result[1].label,
        cards=[pile],
        choices=[card.label for card in hand],
        slips={
            by_result[0].label: f"{by.explain(by_result[0], pile)}, and a tie is not enough.",
            by_result[-1].label: f"That goes the wrong way: {by.explain(by_result[-1], pile)}.",
        },
        hint="Numbers do not matter here. Find this card in the rule: what beats it?",
        solution=f"{by.explain(by_result[1], pile)}, so play {by_result[1].label}.",
    )


def fix_the_draw(rng: Random) -> Problem:
    by = pick(_CIRCLES, rng)
    cards = dealt(3, rng, by.cycles)
    wanted = pick(cards, rng)
    duels = {f"{a.label} and {b.label}": (a, b) for a, b in combinations(cards, 2)}

    def champion(duel: tuple[Card, Card]) -> Card:
        return by.unbeaten([*by.unbeaten(duel), *set(cards) - set(duel)])[0]

    [answer] = [name for name, duel in duels.items() if champion(duel) == wanted]
    [finalist] = by.unbeaten(duels[answer])
    return Problem(
        f"{by.rule} Two of these cards meet, and the winner meets the third in a final. "
        f"You want {wanted.label} to be champion. Which two should meet first?",
        answer,
        cards=cards,
        choices=list(duels),
        slips={
            name: f"Then {by.unbeaten(duel)[0].label} goes through, and loses the final."
            for name, duel in duels.items()
        },
        hint="One card beats yours. Who could knock that card out for you?",
        solution=f"First, {by.explain(*duels[answer])}. Then {by.explain(wanted, finalist)}.\n"
        "In a circle of three, the card that waits is always the champion.",
    )


def circles_in_a_hand(rng: Random, size: int = 7) -> Problem:
    by = pick(_CIRCLES, rng)
    hand = dealt(size, rng, by.cycles)
    part = "suit" if by.name == "suit" else "face"
    sizes = list(Counter(getattr(card, part) for card in hand).values())
    answer = len(by.cycles(hand))
    return Problem(
        f"{by.rule} How many different sets of three of these cards make a circle?",
        answer,
        cards=hand,
        slips={
            sum(sizes): f"That adds the piles. Any card can go with any of another {part}.",
            min(sizes): "A card can be in more than one circle.",
            3 * answer: "That counts each circle three times, once from each of its cards.",
        },
        hint=f"A circle needs one card of each {part}. How many choices are there for each?",
        solution=f"By {part}, the cards make piles of {listed(sizes)}.\n"
        f"Take one from each pile: {' × '.join(map(str, sizes))} = {answer} circles.",
    )


def count_the_circles(rng: Random) -> Problem:
    return circles_in_a_hand(rng, size=some(rng, 6, 8))


def chance_of_a_circle(rng: Random) -> Problem:
    rock, paper, scissors = sizes = shuffled(range(2, 7), rng)[:3]
    hand = random_hand({"Rock": rock, "Paper": paper, "Scissors": scissors}, 3)
    cards, circles = sum(sizes), prod(sizes)
    answer = P(hand.distinct() == 3)
    return Problem(
        f"A small deck has {rock} Rocks, {paper} Papers and {scissors} Scissors. "
        "You are dealt three cards. What is the chance that they make a circle by suit?",
        answer,
        slips={
            answer / 6: "That is Rock, then Paper, then Scissors. They may come in any order.",
            answer / 2: "That is only one way round. A circle can be dealt backwards too.",
            Fraction(6 * circles, cards**3): "That is the chance if each card is put back.",
        },
        hint="Count the hands with one card of each suit. Then count all hands of three.",
        solution=f"There are {rock} × {paper} × {scissors} = {circles} hands with every suit.\n"
        f"In all there are {cards} × {cards - 1} × {cards - 2} ÷ 6 = {comb(cards, 3)} hands.\n"
        f"So the chance is {circles}/{comb(cards, 3)}.",
    )


def league(rng: Random) -> Problem:
    teams = [Card(name) for name in ("Owls", "Foxes", "Bears", "Sharks", "Wasps")]
    while True:
        won = [tuple(shuffled(pair, rng)) for pair in combinations(teams, 2)]
        if circles := _results(won).cycles(teams):
            break
    beaten = {team: [loser for winner, loser in won if winner == team] for team in teams}
    lines = "\n".join(
        f"{team} beat {listed(them) if them else 'nobody'}." for team, them in beaten.items()
    )
    answer, threes = len(circles), comb(len(teams), 3)
    return Problem(
        f"Five teams played each other once.\n{lines}\nHow many sets of three teams make a circle?",
        answer,
        slips={
            threes - answer: "That is how many sets of three can be ranked.",
            threes: "That is every set of three. Only some go round in a circle.",
            3 * answer: "That counts each circle three times, once from each of its teams.",
        },
        hint="Draw an arrow from each winner to the loser. Look for triangles you can walk round.",
        solution="\n".join(f"{a} beat {b}, who beat {c}, who beat {a}." for a, b, c in circles)
        + f"\nIn each of the other {threes - answer} sets, one team beat both of the others.\n"
        f"That makes {counted(answer, 'circle')}.",
    )


def _results(won: list[tuple[Card, ...]]) -> Order:
    return Order("results", lambda a, b: (a, b) in won)


def _check_is_circle(work: Any) -> str:
    if not callable(work):
        return "Give a function of three cards: lambda a, b, c: ..."
    suit = order("suit")
    for hand in combinations(CUBE, 3):
        circle = bool(suit.cycles(hand))
        for cards in (hand, hand[::-1]):
            if (said := work(*cards)) != circle:
                why = "They make a circle: try both ways round." if circle else "Two of them tie."
                return f"For {listed(cards)} it gives {said!r}, but should give {circle}. {why}"
    return ""


def spot_the_circles(rng: Random) -> Problem:
    teams = [Card(name) for name in ("Owls", "Foxes", "Bears", "Wasps")]
    while True:
        won = [tuple(shuffled(pair, rng)) for pair in combinations(teams, 2)]
        if circles := _results(won).cycles(teams):
            break
    threes = {listed(three): _results(won).unbeaten(three) for three in combinations(teams, 3)}
    lines = "\n".join(f"{winner} beat {loser}." for winner, loser in won)
    return Problem(
        f"Four teams played each other once.\n{lines}\nWhich sets of three make a circle?",
        {name for name, top in threes.items() if not top},
        choices=list(threes),
        slips={name: f"In {name}, {top[0]} won twice." for name, top in threes.items() if top},
        hint="In a circle of three, each team wins once and loses once.",
        solution="\n".join(f"{a} beat {b}, who beat {c}, who beat {a}." for a, b, c in circles),
    )


EXERCISES = [top_it, fix_the_draw, count_the_circles, chance_of_a_circle, league, spot_the_circles]
CODING = {"is-circle": _check_is_circle}
