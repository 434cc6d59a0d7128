"""The cube deck itself: what is on a card, which cards are neighbours, and the six orders."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from cardlab.cards import CUBE, Card, adjacent
from cardlab.engine import pick, shuffled
from cardlab.orders import ORDERS, order
from cardlab.screens.tutorial.walkthrough import Ask, Check, Choice, Walkthrough

RESULTS = [Choice("The first", 1), Choice("The second", -1), Choice("It is a tie", 0)]
VOTE = " ".join(order(name).rule for name in ("number", "suit", "republic"))


def one(names: str, fits: Callable[[Card], bool]) -> dict[str, Any]:
    """The parts of a question in which one of some cards is to be picked."""
    offered = CUBE.cards(names)
    return {"choices": offered, "answer": lambda *_: next(filter(fits, offered))}


def neighbours(card: Card, offered: Sequence[Card]) -> dict[str, Any]:
    def hint(_: None, other: Card) -> str:
        if adjacent(card, other):
            return "There is another. Look for a card that changes just one thing."
        changed = [p for p in ("face", "number", "suit") if getattr(card, p) != getattr(other, p)]
        parts = "all three things" if len(changed) == 3 else f"both {' and '.join(changed)}"
        return f"{other.label} changes {parts}. A neighbour changes just one."

    found = {each for each in offered if adjacent(card, each)}
    return {"shows": [card], "choices": offered, "answer": lambda *_: found, "hint": hint}


def beating(name: str, card: Card, offered: Sequence[Card]) -> dict[str, Any]:
    rule = order(name)
    found = {each for each in offered if rule.beats(each, card)}

    def hint(_: None, other: Card) -> str:
        if other in found:
            return f"Another card beats it too. {rule.rule}"
        return f"{other.label} does not beat it. {rule.explain(other, card)}."

    return {
        "shows": [card],
        "choices": offered,
        "answer": lambda *_: found,
        "hint": hint,
        "lettered": name == "alphabet",
    }


def duel(first: Card, second: Card) -> dict[str, Any]:
    return {
        "shows": [first, second],
        "choices": RESULTS,
        "answer": lambda *_: order("majority").compare(first, second),
        "hint": f"Count the votes, one order at a time. {VOTE}",
    }


def mixed(rng: Random, card: Card, fits: Callable[[Card], bool]) -> list[Card]:
    """Four other cards, of which at least one fits and one does not."""
    others = shuffled(list(CUBE.without([card])), rng)
    sure = [next(filter(fits, others)), next(each for each in others if not fits(each))]
    return list(shuffled(sure + [each for each in others if each not in sure][:2], rng))


def find_neighbours(rng: Random) -> tuple[None, Ask]:
    card = pick(list(CUBE), rng)
    offered = mixed(rng, card, lambda each: adjacent(card, each))
    text = "Pick every neighbour of the top card, then press Check."
    return None, Ask(title="Which are neighbours?", text=text, **neighbours(card, offered))


def find_winners(*names: str) -> Check:
    def check(rng: Random) -> tuple[None, Ask]:
        rule = ORDERS[pick(names, rng)]
        card = pick([a for a in CUBE if any(rule.beats(b, a) for b in CUBE)], rng)
        offered = mixed(rng, card, lambda each: rule.beats(each, card))
        text = f"Pick every card that beats the top one in the {rule.name.capitalize()} order."
        return None, Ask(title="Which cards win?", text=text, **beating(rule.name, card, offered))

    return check


def hold_a_vote(rng: Random) -> tuple[None, Ask]:
    first, second, *_ = shuffled(list(CUBE), rng)
    text = "Number, Suit and Republic vote. Which card wins the Majority?"
    why = f"{order('majority').explain(first, second)}."
    return None, Ask(title="Who wins?", text=text, praise=why, **duel(first, second))


WALKTHROUGH = Walkthrough(
    "cubic-battle",
    title="The cube deck",
    how_to_play="Take turns to lay a card, which the other player answers with any card. The "
    "Majority winner takes the pair, and whoever has more pairs after seven duels wins.",
    steps=[
        Ask(
            title="Face, number and suit",
            text="Every card has a face (Jack, Queen or King), a number (1, 2 or 3) and a suit "
            "(Rock, Paper or Scissors). Tap the Queen 2 of Paper.",
            **one("Q2R K2P Q2P Q3S", lambda card: card.label == "Queen 2 of Paper"),
            expect=CUBE.card("Q2P"),
            hint=lambda _, card: f"That is the {card.label}. Read down a card’s left edge.",
            praise="Its short name is Q2P: face, number, suit.",
        ),
        Ask(
            title="One of each",
            text="The deck has one card for every mix of the three faces, three numbers and three "
            "suits. Here are a few of the Rocks. How many Rocks are there in all?",
            shows=["J1R", "J2R", "Q3R"],
            answer=lambda *_: sum(card.suit == "R" for card in CUBE),
            expect=9,
            hint="Each of the three faces comes with each of the three numbers.",
            praise="Nine in each suit makes 27 cards. They stack up 3 by 3 by 3, like a cube.",
        ),
        Ask(
            title="Letters",
            text="Each card also has a letter, for spelling games. After A to Z comes θ, the Greek "
            "letter theta. The letter is on the yellow tile at the bottom. Tap the K tile.",
            **one("K1R Q2R K3S J1S", lambda card: card.letter == "K"),
            lettered=True,
            expect=CUBE.card("Q2R"),
            hint=lambda _, card: f"That card’s letter is {card.letter}. The top corner is a face.",
            praise="The letter K is a Queen! A K in the top corner means King.",
        ),
        Ask(
            title="Neighbours",
            text="Two cards are neighbours, or “adjacent”, if they differ in just one of face, "
            "number and suit. Pick every neighbour of the top card, then press Check.",
            **neighbours(CUBE.card("Q1P"), CUBE.cards("Q3P K2P Q1S J2R")),
            expect=set(CUBE.cards("Q3P Q1S")),
            praise="From 1 to 3 is still just one change. Every card has six neighbours.",
        ),
        Ask(
            title="The Number order",
            text="An order says which card beats which, and this deck has six. In Number, the "
            "higher number wins and nothing else counts. Pick every card that beats the top one.",
            **beating("number", CUBE.card("K2R"), CUBE.cards("J3S K1P Q2P Q3R")),
            expect=set(CUBE.cards("J3S Q3R")),
            praise="Two cards with the same number tie.",
        ),
        Ask(
            title="The Alphabet order",
            text="In Alphabet, the later letter wins, and θ comes after Z. Pick every card that "
            "beats the top one.",
            **beating("alphabet", CUBE.card("Q1P"), CUBE.cards("J3S K3S Q3R Q1S")),
            expect=set(CUBE.cards("K3S Q1S")),
            praise="No two cards share a letter, so Alphabet has no ties.",
        ),
        Ask(
            title="The Suit order",
            text="Suit goes round in a circle. Rock beats Scissors, Scissors beats Paper, and "
            "Paper beats Rock. Pick every card that beats the top one.",
            **beating("suit", CUBE.card("K3R"), CUBE.cards("J1P K2S Q2P Q3R")),
            expect=set(CUBE.cards("J1P Q2P")),
            praise="In a circle nothing is best: each suit beats one and loses to one.",
        ),
        Ask(
            title="Kingdom and Republic",
            text="Faces have two orders. In Kingdom, King beats Queen, and both beat Jack. "
            "Republic changes one thing: Jack beats King. Pick every card that beats the top one "
            "in the Republic.",
            **beating("republic", CUBE.card("K2P"), CUBE.cards("Q3S J1R K3S J2P")),
            expect=set(CUBE.cards("J1R J2P")),
            praise="Republic is a circle. In Kingdom, nothing would beat that King.",
        ),
        Ask(
            title="The Majority order",
            text="In Majority, three orders vote: Number, Suit and Republic. The card with more "
            "votes wins. Which of these two is it?",
            **duel(*CUBE.cards("K3R J1P")),
            expect=-1,
            praise="3 beats 1, but Paper beats Rock and Jack beats King: two votes to one.",
        ),
        Ask(
            title="An order can sit out",
            text="An order that ties does not vote. So one vote can win a Majority, and one vote "
            "each is a tie. Which card wins this time?",
            **duel(*CUBE.cards("Q3S Q2R")),
            expect=0,
            praise="3 beats 2, Rock beats Scissors, and the Queens do not vote: one each.",
        ),
    ],
    checks=[
        find_neighbours,
        find_winners("number", "kingdom", "alphabet"),
        find_winners("suit", "republic"),
        hold_a_vote,
    ],
)
