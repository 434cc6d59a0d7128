from functools import partial

from cardlab.screens import Ask, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial import checks
from cardlab.screens.tutorial.checks import AnyState, Moment, predict, trick_winner, who
from cardlab.text.wording import counted

TRICK = "Only cards of the suit that was led can win. The highest does, and Aces are low."
SCORE = (
    "Score 1 for each trick. Then add 3 for each pair of a trick and a short, or 5 for each "
    "if you have exactly as many shorts as tricks."
)
ROUND = Stacked(
    "QC 10C 3C 2C QD 3D 2D AD QS 5S 4S 2H 4H 6H 8H QH  "
    "JC 9C 7C 10D 8D JS AS JH 9H 5H AH 10H 4D 6D 9S 7S  "
    "8C 6C 5C 4C AC JD 9D 7D 5D 7H 3H 10S 8S 6S 3S 2S",
    *("QH ...", "10H ...", "3S ..."),  # the three stashes
    rounds=1,
)
WhoWins = partial(who(3, trick_winner), hint=TRICK)


def stash(cards: str) -> list[str]:
    return [f"stash {card}" for card in cards.split()]


def tricks(*each: str) -> list[str]:
    """The moves of some tricks, with nobody drawing before them."""
    return [move for cards in each for move in ("pass", "pass", "pass", *cards.split())]


def points(before: AnyState, after: AnyState) -> int:
    return int(after.position.tally(0).points)


WhatScore = partial(predict, answer=points)


def who_wins(at: Moment) -> Ask | None:
    trick = at.now.trick
    if len(trick) != 2 or len({card.suit for card in trick + at.move.cards}) == 1:
        return None
    text = "This card is about to finish the trick. Who will win it?"
    return WhoWins(text=text, plays=[at.move])


def what_score(at: Moment) -> Ask | None:
    old, new = at.now.tally(0), at.after.position.tally(0)
    if at.now.player != 0 or new == old or not new.pairs or at.after.over:
        return None
    text = (
        f"You have {counted(old.tricks, 'trick')} and {counted(old.shorts, 'short')}, and will "
        "finish this trick with this card. What would you score if the round ended after that?"
    )
    return WhatScore(title="Your score", text=text, plays=[at.move], hint=SCORE)


may_play = checks.which_are_legal(
    "Of these cards, pick every one that you may play now. Then check."
)

WALKTHROUGH = Walkthrough(
    "short-zoot-suit",
    opening=Opening(
        deck="An ordinary deck, with Aces low. Three players leave out the Kings.",
        deal="Every card is dealt. Playing out one deal is a round.",
        aim="Win tricks, and fail to follow suit just as often. The most points wins.",
    ),
    steps=[
        Do(
            title="Hide five cards",
            text="You score by playing high cards, and also by being short of a suit: having none "
            "of it. To help, you start each round by hiding any five cards in a stash. Tap your "
            "five Hearts, then press Stash.",
            deal=ROUND,
            look_at=["2H", "4H", "6H", "8H", "QH"],
            moves=stash("2H 4H 6H 8H QH"),
            hint="This time, stash only Hearts. Tap a card again to put it back.",
            mistakes=["stash QC", "QH"],
            praise="Your stash is shuffled: you know what is in it, but not the order.",
        ),
        Do(
            title="Draw or pass",
            text="A trick is one card from each player. Before every trick, you may draw one card, "
            "the top of your stash, or pass. Only one draw is allowed for each trick. For now, "
            "press Pass to keep Hearts out of your hand.",
            setup=stash("10H 4D 6D 9S 7S 10S 8S 6S 3S 2S"),
            look_at=[".cl-zoot-stash"],
            moves=["pass"],
            hint="Drawing would put a Heart back in your hand.",
            mistakes=["QC"],
            praise="You get this choice again before each trick.",
        ),
        WhoWins(
            title="Win a trick",
            text="The first card is the lead, and can be anything. The highest card of its suit "
            "wins the trick. Aces are low, and with three players there are no Kings. You led, "
            "and Computer 3 will play this card. Who wins?",
            setup=["pass", "pass", "5S", "AS"],
            look_at=["5S"],
            plays=["JD"],
            expect=0,
            praise="Another suit never wins, however high. The winner leads the next trick.",
        ),
        Do(
            title="Follow suit",
            text="If your hand has a card of the suit that was led, you must play that suit. "
            "Computer 2 led a Diamond. Tap the card that wins this trick.",
            setup=tricks("2C 9C 4C", "10D 5D"),
            look_at=["10D"],
            moves=["QD"],
            hint="You need a Diamond above the 10. Jacks and Queens are, but Aces are low.",
            mistakes=["QC", "AD"],
            praise="That makes 2 tricks. Each trick is worth 1 point.",
        ),
        Do(
            title="Get a short",
            text="If you cannot follow suit, play any card and keep it as a short. Hearts were "
            "led, and the ones in your stash do not count. Play your 4 of Spades.",
            setup=tricks("2D 8D 7D", "JH 3H"),
            look_at=["JH", "4S"],
            moves=["4S"],
            hint="Any card would be a short. This time, use the marked one.",
            mistakes=["QH"],
            praise="A short and a trick make a pair, worth 3 extra points. "
            "So 2 tricks and 1 pair would score 2 + 3 = 5.",
        ),
        WhatScore(
            title="Pair tricks with shorts",
            text="Each trick scores 1. Each pair, one trick with one short, scores 3 more. You "
            "now have 3 tricks and 1 short, and this card will be your second short. What would "
            "you score then?",
            setup=tricks("7C 6C QC", "AD JS 9D", "7H"),
            shows=["3D"],
            then=["3D", "9H"],
            expect=9,
            hint="Give each short a trick of its own, and count those pairs at 3 each. "
            "Then add 1 for every trick, paired or not.",
            praise="3 tricks and 2 pairs: 3 + 2×3 = 9. The trick with no partner still scores 1.",
        ),
        WhatScore(
            title="A perfect match",
            text="With exactly as many shorts as tricks, every pair is worth 5 instead of 3. "
            "Tricks still score 1 each. This card will give you 3 shorts for your 3 tricks. "
            "What would you score then?",
            setup=tricks("5H AC"),
            plays=["10C"],
            expect=18,
            hint="Nothing is left over, so count every pair at 5. Then add 1 for every trick.",
            praise="3 + 3×5 = 18. One short doubled your score! But only the end of the round "
            "counts, so you must stay level.",
        ),
        WhatScore(
            title="One too many",
            text="A short with no trick to pair with scores nothing, and it spoils the match. "
            "Hearts again! This card will give you 4 shorts but only 3 tricks. What would you "
            "score then?",
            setup=tricks("AH 5C"),
            plays=["QS"],
            expect=12,
            hint="Every pair needs its own trick, and without a perfect match a pair is worth 3. "
            "Add 1 for every trick.",
            praise="3 + 3×3 = 12, down from 18. A spare trick would spoil the match too.",
        ),
        Do(
            title="Stay in the round",
            text="The round ends if anyone’s hand is empty after the chance to draw. Yours is "
            "empty now, and you are one trick away from a perfect match. Keep the round going.",
            setup=[*tricks("JC 8C 3C"), "draw", "draw"],
            look_at=[".cl-zoot-stash"],
            moves=["draw"],
            then=["10H", "3S", "QH"],
            hint="Passing with an empty hand would end the round at 12 points.",
            praise="You drew the Queen of Hearts, and it won. Now 4 tricks match 4 shorts.",
        ),
        Do(
            title="Stop while you are level",
            text="Your hand is empty again, and your perfect match is worth 24. One more trick or "
            "short would spoil that. End the round.",
            moves=["pass"],
            then=["pass", "pass"],
            hint="If you draw, you have to play another trick.",
            praise="Cards left in a stash score nothing. A full game has one round for each "
            "player, and the highest total wins.",
        ),
    ],
    checks=checks.from_play(
        "short-zoot-suit", may_play, who_wins, what_score, what_score, rounds=1
    ),
)
