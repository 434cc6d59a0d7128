"""Alpha-Bet Solitaire: the same nine bets, against a target."""

from cardlab.engine import House, Pile
from cardlab.games import register_folder
from cardlab.games.alpha_bet.rules import HOW_TO_BET, AlphaBet, Wager


@register_folder
class AlphaBetSolitaire(AlphaBet):
    title = "Alpha-Bet Solitaire"
    summary = "Nine bets on where the next letter falls. Get enough of them right to win."
    teaches = "Good bets, and bad luck"
    minutes = 2
    rules = (
        *HOW_TO_BET,
        "You play alone and make every bet. After each one, the next card is turned up.",
        "If you were right, you win all three cards: a triple. If not, that triple is lost.",
        "The deck lasts for nine turns. Your score is the number of triples that you won.",
        House("To win the game you need seven triples with the Call bet, or five with Between."),
    )
    players = 1

    @property
    def target(self) -> int:
        """How many triples it takes to win."""
        return 7 if self.bet == "call" else 5

    def forfeit(self, now: Wager, triple: Pile) -> Wager:
        return now.but(lost=now.lost + triple)

    def winners(self, end: Wager) -> tuple[int, ...]:
        return (0,) if end.scores[0] >= self.target else ()
