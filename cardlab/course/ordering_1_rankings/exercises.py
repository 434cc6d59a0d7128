"""Ties, transitivity and dictionary order."""

from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

from cardlab.cards import CUBE, Card
from cardlab.course._shared import LINES, TIE, dealt, higher, of_a_comparison, some
from cardlab.engine import pick, shuffled
from cardlab.odds import P, random_cards
from cardlab.orders import Order, dictionary_order, order
from cardlab.questions.problem import Problem
from cardlab.text.wording import counted, listed

_NAMES = (
    ("Ada", "Ali", "Ben", "Eva"),
    ("Cara", "Finn", "Hugo", "Ivan", "Jade", "Lily", "Noor", "Omar", "Ruby"),
    ("Aisha", "Diego", "Priya", "Tomas", "Yusuf"),
)


def who_wins(rng: Random, tie: bool = False) -> Problem:
    first, second = shuffled(LINES, rng)
    both = dictionary_order(first, second)
    if tie:
        cards = dealt(2, rng, lambda h: not both.compare(*h))
        why = "Only their suits differ, and neither order looks at the suit."
        answer, slips = TIE, {card.label: why for card in cards}
        solution = "They tie by the first order, and by the tie-break too."
    else:
        cards = dealt(2, rng, lambda h: order(first).compare(*h) * order(second).compare(*h) < 0)
        answer = both.unbeaten(cards)[0].label
        why = "That card wins the tie-break, but there is no tie to break."
        slips = {card.label: why for card in cards}
        slips[TIE] = "The two orders do not get a vote each. The first one goes first."
        solution = f"{both.explain(*cards)}. That settles it, so the tie-break is never used."
    return Problem(
        f"Compare by {LINES[first]}. Break any tie by {LINES[second]}. Which card wins?",
        answer,
        cards=cards,
        choices=[*(card.label for card in cards), TIE],
        slips=slips,
        hint="Look at the first order alone. Do you need the second?",
        solution=solution,
    )


def win_or_tie(rng: Random) -> Problem:
    return who_wins(rng, tie=pick(range(3), rng) == 0)


def tied_pairs(rng: Random, size: int = 6) -> Problem:
    by, hand = pick(list(LINES), rng), dealt(size, rng)
    sizes = sorted(Counter(c.number if by == "number" else c.face for c in hand).values())[::-1]
    answer = len(order(by).ties(hand))
    return Problem(
        f"Each of these cards meets each of the others once, by {LINES[by]}. "
        "How many of the duels are ties?",
        answer,
        cards=hand,
        slips={
            sum(pile for pile in sizes if pile > 1): "That counts cards. Count pairs of them.",
            2 * answer: "That counts each duel twice, once for each card in it.",
            comb(len(hand), 2): "That is all the duels. Count only the ties.",
        },
        hint="Put the cards that tie into piles. How many pairs can you make inside each pile?",
        solution=f"Cards that tie make piles of {listed(sizes)}.\n"
        f"The pairs inside the piles are {' + '.join(str(comb(n, 2)) for n in sizes)} = {answer}.",
    )


def tied_duels(rng: Random) -> Problem:
    return tied_pairs(rng, size=some(rng, 5, 8))


def cards_above(rng: Random) -> Problem:
    first, second = shuffled(LINES, rng)
    [card] = dealt(1, rng, lambda hand: hand[0].number < 3 and hand[0].face != "K")

    def above(by: Order) -> int:
        return sum(by.beats(other, card) for other in CUBE)

    answer, outright = above(dictionary_order(first, second)), above(order(first))
    return Problem(
        f"Compare by {LINES[first]}. Break any tie by {LINES[second]}. "
        "How many of the 27 cube cards beat this one?",
        answer,
        cards=[card],
        slips={
            above(dictionary_order(second, first)): "That takes the two orders back to front.",
            outright: "Those win at once. Add the cards that win on the tie-break.",
            answer + 2: "Two other cards tie with it in both orders. They do not beat it.",
        },
        hint="Count the cards that win at once. Then look among those that tie in the first order.",
        solution=f"By the first order, {outright} cards win at once.\n"
        f"Among those that tie, {answer - outright} win the tie-break. That makes {answer}.",
    )


def chance_of_a_tie(rng: Random) -> Problem:
    ranks, copies = pick(range(4, 11), rng), pick(range(2, 6), rng)
    a, b = random_cards(dict.fromkeys(range(1, ranks + 1), copies), 2)
    left = ranks * copies - 1
    return Problem(
        f"A deck has the numbers 1 to {ranks}, with {copies} cards of each. You and a friend are "
        "dealt one card each, and the higher number wins. What is the chance of a tie?",
        P(a == b),
        slips={
            Fraction(1, ranks): "That is the chance if your card goes back before the next deal.",
            Fraction(copies, left): "One of the cards with your number is in your own hand.",
            Fraction(copies - 1, left + 1): "Your card has gone, so the deck is one smaller.",
        },
        hint="Hold any card. How many are left, and how many of those tie with it?",
        solution=f"Whatever you hold, {left} cards are left, and {copies - 1} of them would tie.\n"
        f"So the chance is {copies - 1}/{left}.",
    )


def near_enough(rng: Random) -> Problem:
    gap, low = pick(range(3, 7), rng), pick(range(10, 30), rng)
    middle = low + pick(range(2, gap + 1), rng)
    clear = Order("clear win", lambda x, y: x.points > y.points + gap)
    scores = {points: Card(str(points), points=points) for points in range(low, low + 3 * gap)}
    a, b = scores[low], scores[middle]
    answer: int = min(c.points for c in scores.values() if not clear.ties_transitive([a, b, c]))
    return Problem(
        f"A judge calls two scores a tie if they differ by {gap} or less. Otherwise the higher "
        f"wins. A scores {low} and B scores {middle}, so they tie. What is the lowest whole "
        "score with which C ties with B but beats A?",
        answer,
        slips={
            low + gap: f"That is only {gap} more than A, so it still ties with A.",
            middle + gap: "That ties with B and beats A, but so does a lower score.",
            middle + gap + 1: "That beats B as well. C must tie with B.",
        },
        hint="Find the lowest score that beats A. Then try it against B.",
        solution=f"To beat A, C needs more than {low} + {gap}, so at least {answer}.\n"
        f"That is within {gap} of B. These ties are not transitive, so they make no ranking.\n"
        f"The lowest score is {answer}.",
    )


def medal_table(rng: Random) -> Problem:
    golds = shuffled([2, 3, 3, 3, 5], rng)
    silvers = shuffled(range(10), rng)
    teams = [
        Card(name, gold=gold, silver=silver, total=gold + silver)
        for name, gold, silver in zip(
            ["North", "South", "East", "West", "Central"], golds, silvers, strict=False
        )
    ]
    team = pick([each for each in teams if each.gold == 3], rng)

    def place(by: Order) -> int:
        return 1 + sum(by.beats(other, team) for other in teams)

    table = dictionary_order(higher("gold"), higher("silver"))
    answer = place(table)
    lines = "\n".join(f"{each}: {each.gold} gold, {each.silver} silver" for each in teams)
    return Problem(
        f"A sports day ranks its teams by gold medals, and breaks ties by silver.\n{lines}\n"
        f"In which place is {team}? The top place is 1.",
        answer,
        slips={
            answer - 1: "Count the teams above it, and then add one for its own place.",
            place(higher("silver")): "That is its place by silver. Gold comes first.",
            place(higher("total")): "That is its place by all medals added up. Gold is first.",
        },
        hint="Sort by gold alone. Use silver only between teams that are level on gold.",
        solution=f"The table goes {table.sort(teams)}.\n"
        f"{team} has {counted(answer - 1, 'team')} above it, so it is in place {answer}.",
    )


def names_ahead(rng: Random) -> Problem:
    names = [name for group in _NAMES for name in shuffled(group, rng)[:3]]
    mine, line = sorted(names[3:6])[1], sorted(names, key=lambda name: (-len(name), name))
    others = shuffled([names[0], *(n for n in names[3:] if n != mine)], rng)
    ahead = [name for name in line[: line.index(mine)] if name in others]
    return Problem(
        "The longer name wins. If two are as long, the earlier in the alphabet wins. "
        f"Which of these beat {mine}?",
        set(ahead),
        choices=others,
        slips={
            name: f"{name} is not as long as {mine}, so the alphabet is never used."
            if len(name) < len(mine)
            else f"{name} and {mine} tie on length. Which is earlier in the alphabet?"
            for name in others
            if len(name) <= len(mine)
        },
        hint="Count letters first. Use the alphabet only to break a tie.",
        solution=f"Every longer name wins at once, and {ahead[-1]} wins the tie-break.\n"
        f"So {listed(ahead)} beat {mine}.",
    )


EXERCISES = [
    win_or_tie,
    tied_duels,
    cards_above,
    chance_of_a_tie,
    near_enough,
    medal_table,
    names_ahead,
]
CODING = {"tie-break": of_a_comparison(dictionary_order("number", "alphabet"))}
