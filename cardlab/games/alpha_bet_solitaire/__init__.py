"""Alpha-Bet Solitaire: the same nine bets, against a target."""
