from functools import partial

from cardlab.cards import SUIT_NAMES
from cardlab.games._layouts import signed
from cardlab.screens import Ask, Choice, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial.checks import AnyState, Moment, from_play, predict, who

POINTS = [Choice(signed(each), each) for each in (-4, -2, -1, 1, 2, 4)]
SCORING = (
    "With two suits, you gain 2 for each card that yours beats, and lose 2 for each that beats "
    "yours. Three the same lose 1 each, and three different gain 1 each."
)
ABOVE_ZERO = "Everyone with more than zero wins, and nobody else does."


def gain(before: AnyState, after: AnyState) -> int:
    return after.scores[0] - before.scores[0]


def winners(before: AnyState, after: AnyState) -> set[int]:
    return set(after.game.winners(after.position))


def your_points(at: Moment) -> Ask | None:
    if at.now.player != 1:
        return None
    others = [at.move, at.after.moves()[-1]]
    suit = SUIT_NAMES[at.now.chosen[0][0].suit]
    return WhatPoints(
        title="What do you score?",
        text=f"You laid {suit}, and the others are laying these. What do you get for this trick?",
        plays=others,
        hint=SCORING,
    )


def who_wins(at: Moment) -> Ask | None:
    if not at.after.over or not at.after.winners:
        return None
    return WhoWins(
        text="These are the last cards: yours, then Computer 2’s, then Computer 3’s. Add this "
        "trick to the scores, and pick everyone who wins the game.",
        shows=at.after.position.played[-3:],
        then=[at.move],
        hint=f"{SCORING} {ABOVE_ZERO}",
    )


WhatPoints = partial(predict, choices=POINTS, answer=gain)
WhoWins = who(3, winners)

WALKTHROUGH = Walkthrough(
    "triads",
    opening=Opening(
        deck="27 cards: nine Rocks, nine Papers and nine Scissors.",
        deal="Three players get nine cards each.",
        aim="Finish above zero. Beating a card gains points, but three of one suit lose "
        "everyone 1.",
    ),
    steps=[
        Do(
            title="Lay a card face down",
            text="Your aim is to finish with more than zero points. Three players each lay a card "
            "face down, then all turn over. That is a trick. Only suits count: Rock beats "
            "Scissors, Scissors beats Paper, and Paper beats Rock. Tap the marked Rock.",
            deal=Stacked(
                "Q1R J2S K3P J1P K1S Q2P Q3S K2R J3R  K3S J1R Q1P K2P Q2R J1S J3P Q2S K1P  "
                "J3S K1R Q1S Q3P J2P J2R K3R K2S Q3R"
            ),
            look_at=["Q1R"],
            moves=["Q1R"],
            hint="Tap the marked card: it has a Q, a 1 and a rock.",
            mistakes=["Q1R J2S"],
            then=["K3S", "J3S"],
            praise="Your little 1 beat two 3s, because faces and numbers do not matter.",
        ),
        WhatPoints(
            title="Two points a card",
            text="When a trick has two suits, you gain 2 for each card that yours beats, and lose "
            "2 for each that beats yours. You laid Scissors, and the others are laying these. "
            "What do you get?",
            setup=["J2S"],
            plays=["J1R", "K1R"],
            expect=-4,
            hint="Rock beats Scissors. Count both of the other cards.",
            praise="Two cards beat yours. Each of them beat one card, and gained 2.",
        ),
        WhatPoints(
            title="One of a pair",
            text="A card of your own suit neither beats yours nor loses to it. You laid Paper, "
            "and the others are laying these. What do you get?",
            setup=["K3P"],
            plays=["Q1P", "Q1S"],
            expect=-2,
            hint="Scissors beats Paper. Each card that beats yours costs you 2.",
            praise="Scores can go below zero.",
        ),
        WhatPoints(
            title="All the same",
            text="The chart shows every kind of trick. You laid Paper again, and the others are "
            "laying these. Find the row that fits. What do you get?",
            setup=["J1P"],
            look_at=[".cl-triad-points"],
            plays=["K2P", "Q3P"],
            expect=-1,
            hint="With yours, that makes three cards of one suit. Look for “All the same”.",
            praise="Three of one suit loses everybody 1 point.",
        ),
        Do(
            title="All different",
            text="Three different suits give everyone 1 point. Suppose you guess that the others "
            "will lay Rock and Paper. Lay a card that helps all three of you.",
            moves=["K1S"],
            accept=lambda _, after: after.position.chosen[0][0].suit == "S",
            hint="Which suit would be missing from the trick?",
            mistakes=["Q2P", "Q1R"],
            then=["Q2R", "J2P"],
            praise="You can all do well together in this game.",
        ),
        Ask(
            title="Count the suits",
            text="The whole deck is dealt: nine cards of each suit. Five Scissors have been "
            "played. Look at your hand. How many Scissors do the other two still hold?",
            answer=lambda now, _: sum(c.suit == "S" for h in now.position.hands[1:] for c in h),
            expect=3,
            hint="Start from nine. Take away the Scissors played so far, and then your own.",
            praise="Counting helps you guess what is coming, most of all near the end.",
        ),
        WhoWins(
            title="Get above zero",
            text="You win by finishing with more than zero points. Two more tricks have gone by. "
            "If the game ended now, who would win? Pick every winner, then press Check.",
            setup=["Q2P", "J1S", "J2R", "Q3S", "J3P", "K3R"],
            expect={2},
            hint=ABOVE_ZERO,
            praise="Exactly zero is not enough.",
        ),
        WhoWins(
            title="The last trick",
            text="The game ends after nine tricks. You laid Rock, Computer 2 is laying Paper, and "
            "Computer 3 is laying Rock. Add this trick to the scores, and pick everyone who wins.",
            setup=["K2R", "Q2S", "K2S", "J3R"],
            plays=["K1P", "Q3R"],
            expect={0, 1, 2},
            hint=f"Paper beats each Rock, for 2 points a card. {ABOVE_ZERO}",
            praise="You do not need the top score. One, two or three can win, or nobody.",
        ),
    ],
    checks=from_play("triads", your_points, your_points, who_wins),
)
