from functools import partial

from cardlab.engine import Move
from cardlab.games.alpha_bet.rules import BETWEEN, OUTSIDE, gap, right_bet
from cardlab.screens import Ask, Choice, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial.checks import AnyState, Moment, from_play, who

NINE_TURNS = "C X M  H K R  N P E  B Z θ  I J G  L O Y  D S V  A Q F  T W U"
BETS = [Choice(bet.capitalize(), bet) for bet in (BETWEEN, OUTSIDE)]
TAKING = "A right bet takes the triple. A wrong bet gives it to the other player."
COUNTING = "Struck-out letters cannot come next, and nor can the two on the table."


def taker(before: AnyState, after: AnyState) -> int:
    return next(seat for seat in (0, 1) if after.scores[seat] > before.scores[seat])


def winning_bet(before: AnyState, after: AnyState) -> Move:
    return right_bet(before.position.ends, after.position.last.card)


def left_in_gap(before: AnyState, after: AnyState) -> int:
    return len(set(gap(before.position.ends)) & set(before.position.stock))


def likelier(before: AnyState, after: AnyState) -> Move:
    return BETWEEN if 2 * left_in_gap(before, after) > len(before.position.stock) else OUTSIDE


def who_takes(at: Moment) -> Ask:
    bettor, card = "Computer bets" if at.now.player else "You bet", at.after.position.last.card
    return WhoTakes(
        title="Who takes it?",
        text=f"{bettor} “{at.move}”, and the next letter is {card.letter}. Who takes the triple?",
        shows=[card],
        then=[at.move],
        hint=TAKING,
    )


def how_many_left(at: Moment) -> Ask | None:
    if not 3 < len(at.now.stock) < 20 or not left_in_gap(at.before, at.after):
        return None
    text = "How many of the cards still in the stock fall between these two?"
    return Ask(title="Count the gap", text=text, answer=left_in_gap, hint=COUNTING)


def better_bet(at: Moment) -> Ask | None:
    stock = len(at.now.stock)
    if at.now.player != 0 or stock > 13 or 2 * left_in_gap(at.before, at.after) == stock:
        return None
    return Ask(
        title="Which bet is better?",
        text="Which bet has the better chance here?",
        choices=BETS,
        answer=likelier,
        hint=f"Count the letters left in the gap, and those left outside it. {COUNTING}",
    )


WhoTakes = who(2, taker)
Bet = partial(Do, look_at=[".cl-alphabet"])

# What the solitaire game teaches too.

OPENING = Opening(
    deck="27 cards, each with a letter: A to Z, and then θ (theta).",
    deal="Two cards are turned up from the stock, the face-down pile. Every bet gets two new ones.",
    aim="Bet on where the next letter falls. Win more of the nine bets.",
)
FIRST_BET = Bet(
    title="Make a bet",
    text="Every card has a letter, and only the letter matters. The next card comes from the "
    "stock, the face-down pile. Will it come between C and X in the alphabet? That is a wide gap, "
    "so press Between.",
    deal=Stacked(NINE_TURNS),
    moves=["between"],
    hint="Most of the alphabet lies between C and X.",
    praise="A right bet wins all three cards. They are called a triple, and score one point.",
)
NARROW_GAP = Bet(
    title="Choose your bet",
    text="“Outside” wins if the next letter comes before both cards, or after both. The alphabet "
    "on the table marks the gap between them. Make the better bet.",
    moves=["outside"],
    hint="Only one letter fits between N and P. All the others are outside.",
    praise="With a narrow gap, “outside” is usually right.",
)
THETA = Ask(
    title="The 27th letter",
    text="After Z comes one more letter, θ (theta). The alphabet stops there: it does not go "
    "round to A. Suppose that the next card is θ. Which bet would be right?",
    shows=["θ"],
    then=["outside"],
    choices=BETS,
    answer=winning_bet,
    expect=OUTSIDE,
    hint="To be between, a letter must come after B and before Z.",
    praise="θ is the very last letter, so it is never between two others.",
)
COUNT_THE_GAP = Ask(
    title="Used cards stay out",
    text="It is two bets later. No two cards share a letter, and used cards never come back, so "
    "they are struck out. How many letters between D and S could still come next?",
    setup=["between", "outside"],
    look_at=[".cl-alphabet"],
    answer=left_in_gap,
    expect=2,
    hint=COUNTING,
    praise="Only F and Q are left in that gap.",
)
EMPTY_GAP = Bet(
    title="Count, then bet",
    text="A wide gap can be nearly empty. Compare the letters left inside it with those left "
    "outside it, and make the better bet.",
    moves=["outside"],
    hint="Count only the letters that are not struck out. Which side has more?",
    praise="Five letters against two. Even the better bet can lose, but it loses less often.",
)
LAST_BET = Bet(
    title="Most triples wins",
    text="The deck lasts for nine bets, and then whoever has more triples wins. It is "
    "four each, with one card left. Work out which letter it is, and win the game!",
    setup=["between"],
    moves=["between"],
    hint="Find the one letter that is neither struck out nor on the table.",
    praise="If you keep count, the last bet is never a guess.",
)
NO_CHOICE = Do(
    title="A game of pure luck",
    text="So far you have used the Call bet, where you choose. A table can be set to the "
    "Between bet instead. Then everyone must say “between”, however small the gap. Try it.",
    deal=Stacked("F J T ...", bet="between"),
    moves=["between"],
    mistakes=["outside"],
    praise="Bad luck! Your real game will use the Call bet, so you get to choose.",
)

WALKTHROUGH = Walkthrough(
    "alpha-bet",
    opening=OPENING,
    steps=[
        FIRST_BET,
        WhoTakes(
            title="A wrong bet",
            text="You take turns to bet, and a wrong bet gives the triple away. Computer bets "
            "“between” on H and K, and the next card is this R. Who takes the triple?",
            shows=["R"],
            then=["between"],
            expect=0,
            hint=f"Does R come between H and K? {TAKING}",
            praise="Somebody scores on every turn.",
        ),
        NARROW_GAP,
        THETA,
        COUNT_THE_GAP,
        EMPTY_GAP,
        LAST_BET,
        NO_CHOICE,
    ],
    checks=from_play("alpha-bet", who_takes, how_many_left, better_bet),
)
