"""Outcomes and events: counting a sample space, complements and the addition rule."""

from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

from cardlab.cards import CUBE, STANDARD, Card
from cardlab.course._shared import FACES, LETTERS, NUMBERS, SUITS, Feature, of_a_function, some
from cardlab.course.bank import mixed
from cardlab.engine import pick, shuffled
from cardlab.odds import P, random_cards
from cardlab.questions.problem import Problem


def some_letters(rng: Random) -> Problem:
    size = some(rng, 4, 11)
    return _some_letters(some(rng, 0, 26 - size), size)


@cache  # it has few versions, which a class's hand-ins ask for again and again
def _some_letters(start: int, size: int) -> Problem:
    letters = LETTERS[start : start + size]
    [card] = random_cards(CUBE, 1)
    answer = P(card.letter.isin(letters))
    return Problem(
        "Each of the 27 cube cards has its own letter. You draw one card. What is the chance "
        f"that its letter is from {letters[0]} to {letters[-1]}, counting both of those?",
        answer,
        slips={
            1 - answer: "That is the chance of any other letter.",
            Fraction(size, 27 - size): "Divide by all the cards, not just those that miss.",
            Fraction(size - 1, 27): "You are one letter short. Count both ends.",
        },
        hint="Write out the letters that would do, and count them.",
        solution=f"These {size} letters will do: {', '.join(letters)}.\n"
        f"All 27 cards are equally likely, so the chance is {size}/27.",
    )


def not_that(rng: Random) -> Problem:
    feature, size = pick(FACES + SUITS, rng), pick((4, 5, 7), rng)
    gone = shuffled(CUBE, rng)[:size]
    left, matches = 27 - size, 9 - feature.among(gone)
    answer = Fraction(left - matches, left)
    return Problem(
        f"These {size} cards are taken out of the cube deck. You draw one of the rest. "
        f"What is the chance that it is not {feature.words}?",
        answer,
        cards=gone,
        slips={
            Fraction(left - matches, 27): f"Only {left} cards are left to draw from.",
            Fraction(2, 3): "That is for a full deck, but some cards have gone.",
            1 - answer: f"That is the chance that it is {feature.words}. Take it from 1.",
        },
        hint=f"A full deck has 9 ways to draw {feature.words}. How many are left?",
        solution=f"There are {left} cards left, with {matches} ways to draw {feature.words}.\n"
        f"The complement has chance 1 − {matches}/{left} = {left - matches}/{left}.",
    )


def one_or_the_other(rng: Random) -> Problem:
    return _one_or_the_other(pick(NUMBERS + SUITS, rng), some(rng, 8, 16))


@cache
def _one_or_the_other(feature: Feature, size: int) -> Problem:
    [card] = random_cards(CUBE, 1)
    early, both = card.letter.isin(LETTERS[:size]), feature.among(list(CUBE[:size]))
    answer = P(feature.of(card) | early)
    return Problem(
        f"You draw one of the 27 cube cards. The {size} cards below have the letters A to "
        f"{LETTERS[size - 1]}. What is the chance that you draw one of them or {feature.words}?",
        answer,
        cards=CUBE[:size],
        slips={
            Fraction(9 + size - 2 * both, 27): "A card that is both counts too, but just once.",
            Fraction(both, 27): "That is the chance of both at once. “Or” needs only one.",
            Fraction(9 + size, 27): "That counts the cards in both groups twice.",
        },
        hint=f"There are 9 ways to draw {feature.words}. How many of them are shown here?",
        solution=f"Add the two groups, and take off the {both} counted twice.\n"
        f"{size}/27 + 9/27 − {both}/27 = {size + 9 - both}/27.",
    )


def neither(rng: Random) -> Problem:
    return _neither(pick(("Club", "Diamond", "Heart", "Spade"), rng), some(rng, 3, 9))


@cache
def _neither(suit: str, top: int) -> Problem:
    [card] = random_cards(STANDARD, 1)
    answer = P(~((card.suit == suit[0]) | (card.rank <= top)))
    either = 13 + 3 * top
    return Problem(
        f"You draw one card from an ordinary deck of 52. Call Ace to {top} the low cards. "
        f"What is the chance that your card is neither a {suit} nor a low card?",
        answer,
        slips={
            Fraction(52 - top, 52): "That is “not both”. “Neither” rules out more cards.",
            Fraction(39 - 4 * top, 52): f"You took the low {suit}s away twice.",
            1 - answer: "That is the chance of one or the other. “Neither” is its complement.",
        },
        hint=f"First count the cards that are a {suit} or low. Each suit has 13 cards.",
        solution=f"A {suit} or low: 13 + {4 * top} − {top} = {either} cards.\n"
        f"That leaves {52 - either}, so the chance is {52 - either}/52.",
    )


def find_the_overlap(rng: Random) -> Problem:
    both, kings, threes, other = some(rng, 1, 3), some(rng, 2, 6), some(rng, 2, 6), some(rng, 4, 9)
    size = both + kings + threes + other
    return Problem(
        f"A pile of {size} cube cards holds {kings + both} Kings and {threes + both} cards with "
        f"the number 3. In the pile, {other} cards are neither. You draw one card. "
        "What is the chance that it is a King with the number 3?",
        Fraction(both, size),
        slips={
            Fraction(1, 9): "That is for the full deck. This pile is different.",
            Fraction(size - other, size): "That is a King or a 3. You need both at once.",
        },
        hint="How many cards are a King or a 3? Compare that with the two groups added up.",
        solution=f"A King or a 3: {size} − {other} = {size - other} cards.\n"
        f"Adding the groups gives {size - other + both}, which is {both} too many. "
        f"That is the overlap, so the chance is {both}/{size}.",
    )


def pets(rng: Random) -> Problem:
    both, cat, dog, none = some(rng, 2, 5), some(rng, 4, 8), some(rng, 5, 9), some(rng, 6, 11)
    size = both + cat + dog + none
    return Problem(
        f"In a class of {size}, {cat + both} students have a cat and {dog + both} have a dog. "
        f"Those numbers include {both} who have both. One student is chosen at random. "
        "What is the chance that they have a cat or a dog, but not both?",
        Fraction(cat + dog, size),
        slips={
            Fraction(cat + dog + 2 * both, size): "That counts the students with both, twice.",
            Fraction(cat + dog + both, size): "That still includes the students with both.",
        },
        hint="Draw two overlapping circles, and fill in the overlap first.",
        solution=f"Only a cat: {cat + both} − {both} = {cat}. Only a dog: {dog + both} − {both} "
        f"= {dog}.\nThe chance is ({cat} + {dog})/{size} = {cat + dog}/{size}.",
    )


def _jack_or_rock(work: Any) -> str:
    def wanted(card: Card) -> bool:
        return bool(card.face == "J" or card.suit == "R")

    results = {card: work(card) for card in CUBE}
    if all(said is None for said in results.values()):
        return "Your function gives nothing back. Use return."
    for card, said in results.items():
        if bool(said) != wanted(card):  # None counts as False, as it does in an event
            verb = "leaves out" if wanted(card) else "lets in"
            return f"Your function {verb} the {card.label}. It should give {wanted(card)} for it."
    return ""


OWN = [some_letters, not_that, one_or_the_other, neither, find_the_overlap, pets]
EXERCISES = [*OWN, *mixed(["bag-of-sweets", "could-it-be-a-probability"])]
CODING = {"jack-or-rock": of_a_function(_jack_or_rock)}
