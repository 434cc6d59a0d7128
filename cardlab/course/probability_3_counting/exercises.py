"""Counting hands: permutations, combinations, and chances made from them."""

from fractions import Fraction
from math import comb, factorial, perm
from random import Random
from typing import Any

from cardlab.cards import CUBE, FACE_NAMES, STANDARD
from cardlab.course._shared import of_a_function, some
from cardlab.engine import pick, shuffled
from cardlab.odds import P, random_hand
from cardlab.questions.problem import Problem

# By name: the pattern of ranks, and the hand in words.
_POKER = {
    "four of a kind": ((4, 1), "four cards of one rank and one other card"),
    "a full house": ((3, 2), "three cards of one rank and two of another"),
    "two pairs": ((2, 2, 1), "two cards of one rank, two of another and one of a third"),
}


def _countdown(start: int, steps: int) -> str:
    return " × ".join(str(start - step) for step in range(steps))


def arrange(rng: Random) -> Problem:
    size = some(rng, 4, 7)
    answer = factorial(size)
    return Problem(
        f"In how many different orders can you lay these {size} cards in a row?",
        answer,
        cards=shuffled(CUBE, rng)[:size],
        slips={
            size * size: "Multiply the choices for every place: first, second, third and on.",
            size * (size + 1) // 2: "Multiply the choices rather than adding them.",
            size**size: "That lets a card be used again. Each place has one choice fewer.",
        },
        hint="How many cards could go first? How many are then left to go second?",
        solution=f"Each place has one choice fewer than the last.\n"
        f"{size}! = {_countdown(size, size)} = {answer:,}.",
    )


def lay_a_row(rng: Random) -> Problem:
    cards, size = some(rng, 6, 10), some(rng, 2, 4)
    answer = perm(cards, size)
    return Problem(
        f"You hold {cards} different cards, and will play {size} of them, one after another. "
        "The order matters. In how many ways can you do it?",
        answer,
        slips={
            factorial(cards): f"That plays all your cards. Stop after {size}.",
            cards**size: "That lets you play the same card again.",
            comb(cards, size): "That ignores the order, and here the order matters.",
        },
        hint="Multiply the number of choices that you have at each turn.",
        solution=f"There are {cards} choices, then one fewer each turn.\n"
        f"{_countdown(cards, size)} = {answer:,}.",
    )


def choose_a_hand(rng: Random) -> Problem:
    cards, size = some(rng, 7, 12), some(rng, 3, 4)
    answer, rows = comb(cards, size), perm(cards, size)
    return Problem(
        f"How many different hands of {size} cards can be dealt from {cards} different cards? "
        "The order within a hand does not matter.",
        answer,
        slips={
            rows // size: f"Each hand comes in {size}! orders, not {size}.",
            rows: "That counts each hand once for every order that it could come in.",
        },
        hint="Count the deals in order. Then divide by the number of orders of one hand.",
        solution=f"In order, there are {_countdown(cards, size)} = {rows:,} deals.\n"
        f"Each hand comes in {size}! = {factorial(size)} orders, and "
        f"{rows:,} ÷ {factorial(size)} = {answer}.",
    )


def exactly(rng: Random) -> Problem:
    face, size = pick(list(FACE_NAMES), rng), some(rng, 3, 5)
    wanted, name = some(rng, 2, size - 1), FACE_NAMES[face]
    held = random_hand(CUBE, size).count(face=face)
    answer, hands = P(held == wanted), comb(27, size)
    these, others = comb(9, wanted), comb(18, size - wanted)
    return Problem(
        f"You are dealt {size} of the 27 cube cards, of which 9 are {name}s. "
        f"What is the chance that you hold exactly {wanted} {name}s?",
        answer,
        slips={
            P(held >= wanted): f"That is {wanted} or more, and you need exactly {wanted}.",
            Fraction(these + others, hands): "Multiply the two counts rather than adding them.",
            Fraction(these, hands): f"You chose the {name}s. Choose the rest of the hand too.",
        },
        hint=f"Choose {wanted} of the 9 {name}s, and {size - wanted} of the 18 other cards.",
        solution=f"Hands that fit: C(9, {wanted}) × C(18, {size - wanted}) = {these} × {others} "
        f"= {these * others:,}.\nDivide by all the hands: C(27, {size}) = {hands:,}.\n"
        f"So the chance is {these * others:,}/{hands:,}.",
    )


def short_poker(rng: Random) -> Problem:
    ranks, name = some(rng, 6, 10), pick(list(_POKER), rng)
    pattern, meaning = _POKER[name]
    deck = [card for card in STANDARD if card.rank <= ranks]
    answer, hands = P(random_hand(deck, 5).pattern("rank") == pattern), comb(4 * ranks, 5)
    if name == "two pairs":
        choices, how = comb(ranks, 2) * (ranks - 2), f"C({ranks}, 2) × {ranks - 2}"
        slip = {2 * answer: "That counts each hand twice: swapping the two pairs changes nothing."}
    else:
        choices, how = perm(ranks, 2), _countdown(ranks, 2)
        slip = {answer / 2: "It matters which of the two ranks has more cards, so do not halve."}
    suits = " × ".join(f"C(4, {group})" for group in pattern)
    return Problem(
        f"A short deck has only Ace to {ranks} in each of the four suits. You are dealt 5 of its "
        f"{4 * ranks} cards. What is the chance of {name}: {meaning}?",
        answer,
        slips={
            Fraction(choices, hands): "You chose the ranks. Now choose the suits for each.",
            answer / choices: "That is for one choice of ranks. Any ranks will do.",
            **slip,
        },
        hint="Choose the ranks. Then choose which of the four cards of each rank you hold.",
        solution=f"Choose the ranks in {how} = {choices} ways, and the suits in {suits} = "
        f"{answer * hands / choices} ways.\nThat makes {int(answer * hands):,} hands, out of "
        f"C({4 * ranks}, 5) = {hands:,}.\nSo the chance is {answer}.",
    )


def both_picked(rng: Random) -> Problem:
    club, team = some(rng, 8, 12), some(rng, 3, 5)
    picked = random_hand({"friend": 2, "other": club - 2}, team).count("friend")
    answer = P(picked == 2)
    return Problem(
        f"You and your friend are in a club of {club} people. A team of {team} is picked by lot. "
        "What is the chance that you are both on it?",
        answer,
        slips={
            Fraction(1, comb(club, team)): "That is one team, but many teams hold you both.",
            Fraction(team, club) ** 2: "Once you have a place, there is one fewer to be had.",
            Fraction(team, club): "That is the chance for you alone.",
        },
        hint="Put the two of you on the team. In how many ways can the other places be filled?",
        solution=f"Teams with you both: C({club - 2}, {team - 2}) = {comb(club - 2, team - 2)}.\n"
        f"Divide by all the teams: C({club}, {team}) = {comb(club, team)}.\n"
        f"So the chance is {answer}.",
    )


def medals_and_final(rng: Random) -> Problem:
    runners = some(rng, 6, 14)
    orders, groups = perm(runners, 3), comb(runners, 3)
    medals = Problem(
        "In how many ways can gold, silver and bronze be given out?",
        orders,
        slips={
            runners**3: "Nobody can win two medals.",
            groups: "That ignores who gets which medal.",
        },
        hint="Multiply the choices for each medal.",
        solution=f"{_countdown(runners, 3)} = {orders:,}.",
    )
    final = Problem(
        "The first three go on to a final. How many different groups of three could that be?",
        lambda a: Fraction(a) / 6 if a % 6 else int(a) // 6,
        slips={orders // 3: "Three runners have 3! orders, not 3."},
        hint="How many times does (a) count each group?",
        solution=f"Each group has 3! = 6 orders, and {orders:,} ÷ 6 = {groups}.",
    )
    guess = Problem(
        "You name three runners at random. What is the chance that all three reach the final?",
        lambda b: 1 / Fraction(b),
        slips={Fraction(1, orders): "You need not name them in order."},
        hint="How many of the groups in (b) are right?",
        solution=f"One of the {groups} groups is right, so it is 1/{groups}.",
    )
    text = f"A race has {runners} runners, and no ties."
    return Problem(text, parts={"a": medals, "b": final, "c": guess})


def _count_hands(work: Any) -> str:
    for cards, size in ((5, 2), (27, 3), (52, 5), (9, 1), (4, 4)):
        if (said := work(cards, size)) == comb(cards, size):
            continue
        if said == perm(cards, size):
            return "That counts every order of each hand. Divide by the number of orders."
        return f"For {size} cards from {cards} you gave {said}, not {comb(cards, size):,}."
    return ""


EXERCISES = [arrange, lay_a_row, choose_a_hand, exactly, short_poker, both_picked, medals_and_final]
CODING = {"count-hands": of_a_function(_count_hands)}
