from functools import partial

from cardlab.engine import View
from cardlab.games.hipparchus._blocks import blocks, cards_of, plays
from cardlab.games.hipparchus.rules import Sky, points
from cardlab.screens import Ask, Choice, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial import checks
from cardlab.screens.tutorial.checks import AnyState, Moment, from_play, trick_winner, who
from cardlab.screens.tutorial.walkthrough import anything
from cardlab.text.wording import counted

_SUITS = {"S": "Sun", "M": "Moon", "E": "Earth"}
FEWER = (
    "Look in Collections. Each player counts only the suit that they played, before this trick. "
    "The lower count wins, and a tie goes to the answer."
)
SCORING = (
    "Add the last trick to its winner’s collection. Then find the suits where you have more, and "
    "add up Computer’s cards in those suits, not yours."
)
WhoWins = partial(who(2, trick_winner), hint=FEWER)


def hands(mine: str, theirs: str) -> Stacked:
    """A deal from each card's initial."""
    cards = " ".join(_SUITS[each] for each in mine + theirs if each != " ")
    return Stacked(f"{cards} ...", rounds=1)


CLOSE_ROUND = hands("SS M E MM EEEE S M SS", "S EE MM E SS M EE MM S")
MANY_SUNS = hands("SSS M E S M SSS EE MM", "S MM SS E M E M E M E M E")
TO_THE_LAST_TRICK = [
    *["2 Sun at 1", "1 Sun at 1", "1 Earth at 2", "2 Earth at 1", "2 Moon at 1", "3 Moon at 1"],
    *["2 Earth at 1", "1 Earth at 1", "1 Sun at 3", "2 Sun at 1", "1 Moon at 1", "2 Earth at 1"],
    *["2 Earth at 1", "2 Sun at 2", "1 Moon at 1"],
]


def dealt(*places: int) -> list[str]:
    """The table's names for the learner's cards, by their places when dealt."""
    return [f"0.0.{place - 1}" for place in places]


def my_points(before: AnyState, after: AnyState) -> int:
    return points(*after.position.collected)


def each_play(view: View[Sky]) -> list[Choice]:
    """Every different lot of cards that could be led, when there is a lead to answer."""
    leads = {cards_of(move): move for move in plays(view.hand, ())} if view.position.led else {}
    return [
        Choice(counted(len(cards), cards[0].name), move, cards) for cards, move in leads.items()
    ]


def after_joining(at: Moment) -> Ask | None:
    hand, left = at.now.hands[0], at.after.position.hands[0]
    if at.now.player != 0 or len(blocks(hand)) - len(blocks(left)) != 2:
        return None
    return Ask(
        title="Close the gap",
        text=f"You are about to play the block marked {at.move.words[2]}. How many blocks will "
        "your hand have then?",
        then=[at.move],
        answer=lambda _, then: len(blocks(then.position.hands[0])),
        hint="Look at the blocks on each side of the gap. If they match, they become one.",
    )


def about_to_answer(before: AnyState) -> str:
    return f"{'Computer is' if before.player else 'You are'} about to answer with this."


def who_wins(at: Moment) -> Ask | None:
    led = at.now.led
    if not led or at.move.card is led[0] or at.after.over:
        return None
    text = f"{about_to_answer(at.before)} Who will win the trick?"
    return WhoWins(text=text, shows=cards_of(at.move), then=[at.move])


def final_score(at: Moment) -> Ask | None:
    if not at.after.over or my_points(at.before, at.after) in (0, points(*at.now.collected)):
        return None
    takes = "Computer wins" if trick_winner(at.before, at.after) else "You win"
    return Ask(
        title="Your score",
        text=f"{about_to_answer(at.before)} {takes} the trick, and it is the last. How many "
        "points will you have then?",
        shows=cards_of(at.move),
        then=[at.move],
        answer=my_points,
        hint=SCORING,
    )


may_answer = checks.which_are_legal("Pick every answer that you may give to this lead.", each_play)

WALKTHROUGH = Walkthrough(
    "hipparchus",
    opening=Opening(
        deck="30 cards: ten Suns, ten Moons and ten Earths.",
        deal="14 cards each. The other two are the stock, which nobody sees. Playing out one "
        "deal is a round.",
        aim="Collect just a little more of each suit than the other player.",
    ),
    steps=[
        Do(
            title="Play a block",
            text="The suits are Sun, Moon and Earth. Aim to collect only just more of each than "
            "Computer. You may never rearrange your hand. Matching cards side by side are a "
            "block, and so is a lone card. You lead, which means going first: tap the two Suns at "
            "the left.",
            deal=CLOSE_ROUND,
            look_at=dealt(1, 2),
            moves=["2 Sun at 1"],
            hint="Tap the very first block in your hand.",
            mistakes=["1 Sun at 1"],
            then=["1 Sun at 1"],
            praise="One lead and one answer make a trick. Its winner puts all the cards in their "
            "collection, and leads next.",
        ),
        Do(
            title="Blocks join",
            text="When you play a block, the gap closes. If the blocks on each side match, they "
            "become one. Lead the card that leaves you with a block of three Moons.",
            moves=["1 Earth at 2"],
            hint="Find a card with Moons on both sides of it.",
            mistakes=["1 Moon at 1", "1 Moon at 9"],
            then=["2 Earth at 1"],
            praise="Those Moons are now one block. A block of up to three is always played whole.",
        ),
        Do(
            title="Same suit, different number",
            text="You must answer a lead with the same suit if you can, but never with the same "
            "number of cards. More cards wins. Win this trick.",
            setup=["2 Moon at 1"],
            look_at=[".cl-sky-trick"],
            moves=["3 Moon at 1"],
            hint="To win, play more Moons than Computer did.",
            mistakes=["2 Moon at 1", "2 Sun at 10", "1 Moon at 9"],
            praise="All five Moons go into your collection.",
        ),
        Do(
            title="Long blocks",
            text="From a block of four or more, you choose to play one, two or three cards. Tap "
            "your Earths, then choose to play two.",
            look_at=dealt(7, 8, 9, 10),
            moves=["2 Earth at 1"],
            hint="Tap the four Earths, then the button “Play 2 Earths”.",
            mistakes=["4 Earth at 1"],
            then=["1 Earth at 1"],
            praise="The other two stay in your hand, as a block of two.",
        ),
        Do(
            title="No other number?",
            text="A trick later, Computer leads one Moon. If you cannot play a different number "
            "of that suit, you must answer with another suit, in any number. Make a legal answer.",
            setup=["1 Sun at 3", "2 Sun at 1", "1 Moon at 1"],
            look_at=[".cl-sky-trick"],
            moves=["2 Earth at 1"],
            accept=anything,
            mistakes=["1 Moon at 3"],
            praise="There is one exception: if all you have left is a copy of the lead, you play "
            "it and win the trick.",
        ),
        WhoWins(
            title="Different suits: fewer wins",
            text="When the suits differ, each player looks up the suit they played in their own "
            "collection. Whoever has fewer wins. You are about to answer Earths with these Suns. "
            "Who wins?",
            setup=["2 Earth at 1"],
            look_at=[".cl-sky-sheet"],
            shows=["Sun", "Sun"],
            then=["2 Sun at 2"],
            expect=0,
            praise="You count before the trick’s own cards are added.",
        ),
        WhoWins(
            title="A tie goes to the answer",
            text="Here is a new deal. With different suits and equal counts, the player who "
            "answered wins. Computer is about to answer your Earth with these Moons. Who wins?",
            deal=MANY_SUNS,
            setup=["3 Sun at 1", "1 Sun at 1", "1 Earth at 2"],
            look_at=[".cl-sky-sheet"],
            shows=["Moon", "Moon"],
            then=["2 Moon at 1"],
            expect=1,
            praise="With different suits, it does not matter who played more cards.",
        ),
        Ask(
            title="You score their cards",
            text="The trick that empties a hand ends the round. In each suit where you have "
            "more, you score the other player’s cards of that suit. A tie scores nothing. "
            "Computer will now win three more Moons. What will you score?",
            deal=CLOSE_ROUND,
            setup=TO_THE_LAST_TRICK,
            look_at=[".cl-sky-sheet"],
            then=["2 Moon at 1"],
            answer=my_points,
            expect=7,
            hint=SCORING,
            praise="You scored Computer’s 3 Suns and 4 Moons. More points wins the round. A full "
            "game goes to the first to win two rounds.",
        ),
        Do(
            title="Only just more",
            text="Having all of a suit scores nothing, because there are none of theirs to count. "
            "In this new deal you have collected four Suns. Answer so that you gain points.",
            deal=MANY_SUNS,
            setup=["3 Sun at 1", "1 Sun at 1", "1 Moon at 1", "2 Moon at 1", "2 Sun at 1"],
            look_at=[".cl-sky-sheet"],
            moves=["1 Sun at 2"],
            hint="Computer would still have no Suns for you to score. What if you lost the trick?",
            mistakes=["3 Sun at 4", "1 Earth at 1"],
            praise="Losing that trick earned you 3 points, as the gold tag shows. Stay ahead in a "
            "suit, but only just.",
        ),
    ],
    checks=from_play("hipparchus", may_answer, after_joining, who_wins, final_score, rounds=1),
)
