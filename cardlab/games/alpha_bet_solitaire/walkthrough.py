from dataclasses import replace
from typing import cast

from cardlab.games.alpha_bet import walkthrough as alpha_bet
from cardlab.games.alpha_bet.rules import TURNS
from cardlab.games.alpha_bet_solitaire.rules import AlphaBetSolitaire
from cardlab.screens import Ask, Choice, Walkthrough
from cardlab.screens.tutorial.checks import AnyState, Moment, from_play

NAME = "alpha-bet-solitaire"
SPARE = "There are nine bets in all. Take away the seven you must win, and any already lost."


def can_still_lose(before: AnyState, after: AnyState) -> int:
    target = cast(AlphaBetSolitaire, before.game).target
    return TURNS - target - len(before.position.lost) // 3


def room_to_lose(at: Moment) -> Ask | None:
    if not at.before.history or can_still_lose(at.before, at.after) < 0 or len(at.now.stock) < 7:
        return None
    text = "How many more bets could you lose, and still win this game?"
    return Ask(title="Reach the target", text=text, answer=can_still_lose, hint=SPARE)


WALKTHROUGH = Walkthrough(
    NAME,
    opening=alpha_bet.OPENING._replace(
        aim="Bet on where the next letter falls. Win seven of the nine bets."
    ),
    steps=[
        alpha_bet.FIRST_BET,
        Ask(
            title="Every bet is yours",
            text="You play alone. A wrong bet loses its triple, but costs you no points. Suppose "
            "that you bet “between” here, and the next card is this R. What will your score be?",
            shows=["R"],
            then=["between"],
            choices=[Choice(str(score), score) for score in range(3)],
            answer=lambda _, after: after.scores[0],
            expect=1,
            hint="Does R come between H and K? Your score is the number of triples you have won.",
            praise="That triple is gone for good, but you keep the one you won.",
        ),
        alpha_bet.NARROW_GAP,
        Ask(
            title="Seven to win",
            text="The deck lasts for nine bets, and you need seven triples to win the game. How "
            "many more bets could you lose, and still win?",
            look_at=[".cl-alpha-tally"],
            answer=can_still_lose,
            expect=1,
            hint=SPARE,
            praise="The boxes keep track: ticks fill them from the left, crosses from the right.",
        ),
        alpha_bet.THETA,
        alpha_bet.COUNT_THE_GAP,
        alpha_bet.EMPTY_GAP,
        replace(
            alpha_bet.LAST_BET,
            title="The last bet",
            text="You have six triples, and one card is left. Work out which letter it is, and "
            "win the game!",
        ),
        replace(
            alpha_bet.NO_CHOICE,
            text="So far you have used the Call bet, where you choose. A table can be set to the "
            "Between bet instead. Then you always say “between”, and five triples win. Try it.",
        ),
    ],
    checks=from_play(NAME, alpha_bet.how_many_left, alpha_bet.better_bet, room_to_lose),
)
