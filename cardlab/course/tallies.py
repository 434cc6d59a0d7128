"""What the lessons count as the reader plays. The reader has the first seat."""

from itertools import pairwise
from typing import Any

from cardlab.engine.state import trail
from cardlab.screens.tallies.tally import Tally

YOU = 0
_BETS = ["between", "outside"]
_SUITS = ["one suit", "two suits", "three suits"]


def _card_laid(before: Any, after: Any) -> Any:
    return after.history[-1].move.card if before.player == YOU else None


def _king_or_three(before: Any, after: Any) -> str | None:
    if (card := _card_laid(before, after)) is None:
        return None
    return "a King or a 3" if card.face == "K" or card.number == 3 else "neither"


def _where_it_fell(state: Any) -> str:
    bet = state.position.last
    low, high = sorted(card.letter for card in bet.ends)
    return "between" if low < bet.card.letter < high else "outside"


def _suits_shown(before: Any, after: Any) -> str:
    bet = after.position.last
    return _SUITS[len({card.suit for card in (*bet.ends, bet.card)}) - 1]


def _faces_and_result(before: Any, after: Any) -> tuple[str, str]:
    first, second = before.position.ends
    return "same face" if first.face == second.face else "different faces", _where_it_fell(after)


def _last_and_this(before: Any, after: Any) -> tuple[str, str] | None:
    if before.position.last is None:
        return None
    return f"after {_where_it_fell(before)}", _where_it_fell(after)


def _trick_score(before: Any, after: Any) -> int | None:
    finished = len(after.position.played) > len(before.position.played)
    return after.scores[YOU] - before.scores[YOU] if finished else None


def _first_total(before: Any, after: Any) -> int | None:
    """It is noted at the first move, before any card has been added."""
    hand = before.position.hands[YOU]
    return None if before.history else sum(card.number for card in hand)


def _first_mean(before: Any, after: Any) -> float | None:
    total = _first_total(before, after)
    return None if total is None else total / 4


def _claim(before: Any, after: Any) -> tuple[str, str] | None:
    """The reader's own card, which is the only one that they always see."""
    if before.player != YOU or before.position.answering:
        return None
    [card] = before.position.hands[YOU]
    discarded = len(after.position.discards) > len(before.position.discards)
    return "a Jack" if card.face == "J" else "another card", "discarded" if discarded else "claimed"


def _game_result(before: Any, after: Any) -> str | None:
    if not after.over:
        return None
    return "won" if after.winners == (YOU,) else "drew" if YOU in after.winners else "lost"


def _waits_for_jacks(before: Any, after: Any) -> list[int]:
    """How many cards each of this turn's Jacks took, since the Jack before it."""
    bets = [state.position.last for state in trail(after)[1:]]
    cards = [card for bet in bets for card in (*bet.ends, bet.card)]
    places = [0] + [place for place, card in enumerate(cards, 1) if card.face == "J"]
    return [place - last for last, place in pairwise(places) if place > len(cards) - 3]


def _duel(before: Any, after: Any) -> tuple[str, str] | None:
    if not before.position.led:
        return None
    won = after.position.last.winner == YOU
    return "answering" if before.player == YOU else "leading", "won" if won else "did not"


def _tie(before: Any, after: Any) -> str | None:
    if not before.position.led:
        return None
    return "a tie" if after.position.last.winner is None else "a winner"


KINGS_AND_THREES = Tally("Cards played", _king_or_three, ["a King or a 3", "neither"])
BETS = Tally("Where the third card fell", lambda _, after: _where_it_fell(after), _BETS)
SUITS = Tally("Suits in each turn", _suits_shown, _SUITS)
FACES = Tally("Turns, by their faces", _faces_and_result, ["different faces", "same face"], _BETS)
RUNS = Tally("Turns, by the one before", _last_and_this, ["after between", "after outside"], _BETS)
TRICKS = Tally("Scores for a trick", _trick_score)
TOTALS = Tally("Totals of the first four cards", _first_total)
MEANS = Tally("Means of the first four cards", _first_mean)
TRIPLES = Tally("Bets won in each game", lambda _, after: after.scores[YOU] if after.over else None)
CLAIMS = Tally("Cards taken", _claim, ["a Jack", "another card"], ["claimed", "discarded"])
GAMES = Tally("Games played", _game_result, ["won", "drew", "lost"])
JACK_WAITS = Tally("Cards until a Jack", _waits_for_jacks)
DUELS = Tally("Duels, by who led", _duel, ["answering", "leading"], ["won", "did not"])
TIES = Tally("Duels", _tie, ["a tie", "a winner"])
