"""The first release's experiments, for its class files and result codes. Never change one.

They are by notebook, in the order that each had them, whatever it has now.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from cardlab.cards import CUBE, STANDARD, Card, Deck
from cardlab.games import game
from cardlab.games.pass_pass import ranked
from cardlab.odds import first_of, largest, random_cards, random_hand, smallest
from cardlab.orders import linear_order, majority, order, partial_order
from cardlab.screens.explorers.asked import Asked

_Row = tuple[Any, ...]  # the notebook, the title, the question, and any condition


@cache
def released_experiments() -> dict[str, list[Asked]]:
    found: dict[str, list[Asked]] = {}
    for notebook, title, question, *given in (*_probability(), *_ordering(), *_games()):
        found.setdefault(notebook, []).append(Asked(question, given[0] if given else None, title))
    return found


def _probability() -> Iterator[_Row]:
    [card] = random_cards(CUBE, 1)
    title = "Will the card be a King or a 3?"
    yield "lessons/probability-1-outcomes", title, (card.face == "K") | (card.number == 3)

    a, b, c = random_cards(CUBE, 3)
    low, high = smallest(a.letter, b.letter), largest(a.letter, b.letter)
    between = ((low < c.letter) & (c.letter < high)).named("the third card is between")
    title = "Will the third letter fall between the first two?"
    yield "lessons/probability-2-long-run", title, between

    rising = ((a.letter < b.letter) & (b.letter < c.letter)).named("in order")
    yield "lessons/probability-3-counting", "Will three cards come in alphabetical order?", rising

    differ = (a.face != b.face).named("the first two faces differ")
    title = "The faces differ. Will the third card fall between?"
    yield "lessons/probability-4-conditional", title, between, differ

    two = ((a.face == "Q") & (b.face == "Q")).named("two Queens came first")
    third = (c.face == "Q").named("the third card is a Queen")
    yield "lessons/probability-5-independence", "Will the third card be a Queen too?", third, two

    same = (a.suit == b.suit) & (a.suit == c.suit)
    beaten = (a.beats(b, "suit") + a.beats(c, "suit")).named("the number that you beat")
    beaten_by = (b.beats(a, "suit") + c.beats(a, "suit")).named("the number that beat you")
    different = (beaten == 1) & (beaten_by == 1)
    score = (2 * (beaten - beaten_by) + different - same).named("your score for a trick")
    title = "What does a trick of Triads score, on average?"
    yield "lessons/probability-6-expectation", title, score

    total = random_hand(CUBE, 4).sum("number")
    title = "Will four cards add up to 10 or more?"
    yield "lessons/probability-7-sums", title, total.named("the total") >= 10
    title = "What is the chance that four cards add up to 10 or more?"
    yield "explore/experiment", title, total >= 10

    wins = random_hand({"win": 1, "loss": 2}, 9, replace=True).count("win")
    title = "Will you win five or more of the nine bets?"
    yield "lessons/probability-8-distributions", title, wins.named("the number of bets won") >= 5
    wait = first_of([each.face == "J" for each in random_cards(CUBE, 8, replace=True)])
    first = wait.map(lambda draw: draw or "9 or later").named("the draw with the first Jack")
    yield "lessons/probability-8-distributions", "Which draw brings the first Jack?", first

    [spin] = random_cards(range(1, 6), 1)
    jack = (card.face == "J").named("it is a Jack")
    bluff, claim = (~jack).named("it is not a Jack"), (jack | (spin == 1)).named("they claim it")
    yield "lessons/probability-9-bayes", "They claim a Jack. Is it a bluff?", bluff, claim

    wins = random_hand(["win", "loss"], 10, replace=True).count("win").named("the number of wins")
    title = "Will luck alone win seven or more of ten games?"
    yield "lessons/probability-10-evidence", title, wins >= 7


def _ordering() -> Iterator[_Row]:
    a, b = random_cards(CUBE, 2)
    title = "Will two cards have the same number?"
    yield "lessons/ordering-1-rankings", title, a.number == b.number

    circle = random_hand(CUBE, 3).distinct("suit") == 3
    yield "lessons/ordering-2-circles", "Will three cards make a circle by suit?", circle

    vote = majority("number", "kingdom", linear_order("suit", ["Rock", "Paper", "Scissors"]))
    a, b, c = random_cards(CUBE, 3)
    chain = (a.beats(b, vote) & b.beats(c, vote)).named("A beats B and B beats C")
    title = "A beats B, and B beats C. Will A beat C?"
    yield "lessons/ordering-3-majority", title, a.beats(c, vote).named("A beats C"), chain

    melds = [Card(name, kind="single", rank=n) for name, n in [("4", 4), ("8", 8), ("King", 13)]]
    melds += [Card(f"{n}-{n}", kind="set", rank=n) for n in (2, 5, 9)]
    melds += [Card(f"{n}-{n + 1}-{n + 2}", kind="run", rank=n) for n in (3, 6)]
    higher = partial_order("higher meld", lambda x, y: x.kind == y.kind and x.rank >= y.rank)
    a, b = random_cards(Deck(melds), 2)
    title = "Will one of the two melds beat the other?"
    yield "lessons/ordering-4-partial", title, a.beats(b, higher) | b.beats(a, higher)


def _games() -> Iterator[_Row]:
    a, b, c = random_cards(CUBE, 3)
    rising = (a.letter < c.letter) & (c.letter < b.letter)
    falling = (a.letter > c.letter) & (c.letter > b.letter)
    between = (rising | falling).named("the third letter is between")
    title = "What is the chance that the third letter falls between the first two?"
    yield "games/alpha-bet-solitaire", title, between

    a, b, c = random_cards(range(1, 10), 3)
    inside = (abs(a - b) - 1).named("the number of cards in the gap")
    right = (inside > (7 - inside).named("the number outside")) == ((a < c) == (c < b))
    title = "With nine cards left, what is the chance that a card counter is right?"
    yield "games/alpha-bet", title, right.named("the counter is right")

    theirs = random_hand(CUBE.without("K3R Q3P J2S K2P"), 4).sum("number")
    title = "What is the chance that your 10 beats your rival’s first four cards?"
    yield "games/bludgeon", title, (theirs < 10).named("your rival has less than 10")

    awkward = random_hand([place // 4 + 1 for place in range(27)], 4)
    hands = awkward.distinct("number").named("the number of hands that they land in")
    title = "What is the chance that some hand has two or more of J, Q, X and Z?"
    yield "games/crossword-solitaire", title, (hands < 4).named("two awkward letters share a hand")

    a, b = random_cards(CUBE, 2)
    title = "What is the chance that a duel between two random cards is a tie?"
    yield "games/cubic-battle", title, (~a.beats(b) & ~b.beats(a)).named("the duel is a tie")

    [card] = random_cards(CUBE, 1)
    bluff = (card.face != "J").named("the card is not a Jack")
    claim = ((card.face == "J") | (card.number == 1)).named("your rival claims it")
    title = "Your rival claims a Jack. What is the chance that it is a bluff?"
    yield "games/five-jacks", title, bluff, claim

    cards = random_cards(_deck("hipparchus"), 14)
    blocks: Any = 1 + sum(left.suit != right.suit for left, right in pairwise(cards))
    title = "How many blocks does a hand of 14 cards have, on average?"
    yield "games/hipparchus", title, blocks.named("the number of blocks")

    twos = random_hand(Deck(each for each in STANDARD if each.rank > 1), 12).count(rank=2)
    title = "What is the chance that your 12 cards include at least one 2?"
    yield "games/of-whats-left", title, (twos >= 1).named("you hold at least one 2")

    upset = random_hand(_deck("pass-pass"), 3).apply(_is_upset)
    title = "With three cards, how often does the highest card’s colour lose?"
    yield "games/pass-pass", title, upset.named("the highest card’s colour loses")

    paired = random_hand(CUBE, 5).apply(_has_a_pair).named("the hand holds a pair")
    yield "games/rummage", "What is the chance that your first five cards hold a pair?", paired

    lengths = random_hand(STANDARD.without("KC KD KH KS"), 16).pattern("suit")
    fits = lengths.map(lambda suits: sum(suits[2:])) <= 5
    title = "What is the chance that two whole suits fit in your stash of five?"
    yield "games/short-zoot-suit", title, fits.named("your two shortest suits fit in the stash")

    top = CUBE.card("Q3R")
    toppers = random_hand(CUBE.without([top]), 7).count(lambda x: order("majority").beats(x, top))
    title = "What is the chance that you cannot beat the Queen 3 of Rock?"
    yield "games/top-that", title, (toppers == 0).named("you must draw")

    suits = random_hand(CUBE, 3).distinct("suit")
    title = "What is the chance that a trick has three different suits?"
    yield "games/triads", title, (suits == 3).named("all three suits are different")

    vowels = random_hand(CUBE, 4).count(letter=["A", "E", "I", "O", "U"])
    title = "What is the chance that four cards include no vowel at all?"
    yield "games/words", title, (vowels == 0).named("the hand has no vowel")


def _deck(name: str) -> Any:
    return game(name).deck


def _is_upset(trick: Any) -> bool:
    return bool(ranked(trick)[0].number < max(card.number for card in trick))


def _has_a_pair(cards: Any) -> bool:
    labels = [((c.face, c.number), (c.face, c.suit), (c.number, c.suit)) for c in cards]
    return len({label for three in labels for label in three}) < 3 * len(cards)
