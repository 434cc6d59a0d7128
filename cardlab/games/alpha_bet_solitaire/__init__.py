"""Alpha-Bet Solitaire: the same nine bets, against a target."""

from cardlab.games import register
from cardlab.games.alpha_bet_solitaire.rules import AlphaBetSolitaire

# A good bet is the same alone as against another player, so it has Alpha-Bet's bots.
register(
    AlphaBetSolitaire,
    layout=f"{__name__}.layout:AlphaBetSolitaireLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual="cardlab.games.alpha_bet.casual:choose",
    tips="cardlab.games.alpha_bet.casual:TIPS",
    expert="cardlab.games.alpha_bet.expert:Expert",
)
