"""What must be true of every game. Each check takes a game and a seed, and plays it at random.

The costly ones look at only a few steps of the game, which the seed picks.
"""

import json
import re
from collections import Counter
from copy import deepcopy
from itertools import pairwise
from random import Random
from typing import Any

from cardlab.cards import Card, Deck
from cardlab.engine import CardClue, Clue, Game, IllegalMove, Move, Position, State, View, shuffled
from cardlab.engine.dealer import Deal
from cardlab.engine.position import Place, Sight, piles_of, with_piles
from cardlab.engine.saved import dumps, loads
from cardlab.engine.state import chained, trail
from cardlab.testing.playouts import play_on, played, playout, require
from cardlab.text.refusal import Refusal

NONSENSE = ("", "xyzzy 99", "?", "0 0 0")
MOST_TYPED = 8


def no_card_is_made_or_lost(game: Game[Any], seed: int) -> None:
    deck = Counter(game.deck)
    for state in playout(game, seed):
        require(_cards_in(state) == deck, "cards were made or lost: keep each in exactly one pile")


def the_game_ends(game: Game[Any], seed: int) -> None:
    *going, end = playout(game, seed)
    for state in going:
        require(state.player in range(game.players), "the mover is not a seat")
        require(state.winners == (), "someone won before the end")
        require(len(state.scores) == game.players, "there is not one score for each seat")
    require((end.player, end.moves()) == (None, ()), "play goes on after the end")
    require(len(end.scores) == game.players, "there is not one score for each seat")
    seats = tuple(seat for seat in range(game.players) if seat in end.winners)
    require(end.winners == seats, "the winners are not seats, in order")


def every_listed_move_plays_and_reads_back(game: Game[Any], seed: int) -> None:
    rng, deck = Random(seed), Counter(game.deck)
    for state in some(playout(game, seed)[:-1], rng):
        moves = state.moves()
        require(len(set(moves)) == len(moves), f"a move is listed twice in {moves}")
        for move in moves:
            require(isinstance(move, Move), f"{move!r} is not a Move")
            require(_cards_in(state.play(move)) == deck, f"cards were made or lost by {move}")
        for move in shuffled(moves, rng)[:MOST_TYPED]:
            after = state.play(move)
            require(after.history[-1] == (state.player, move), f"{move} is not in the history")
            text = str(move)
            for typed in (text, text.upper(), text.lower(), _cards_reversed(text, game.deck)):
                require(_refusal(state, typed) is None, f"{typed} does not read back")
                require(state.play(typed) == after, f"{typed} does not read back as {move}")


def an_illegal_move_is_refused_with_a_reason(game: Game[Any], seed: int) -> None:
    rng, states = Random(seed), playout(game, seed)
    elsewhere = sorted({str(turn.move) for turn in states[-1].history} | {*map(str, game.deck)})
    # Only a game that reads moves for itself may accept one that it does not list.
    lists_all = type(game).read is Game.read
    for state in some(states[:-1], rng):
        view = state.view(state.player)
        for text in (*NONSENSE, *shuffled(elsewhere, rng)[:MOST_TYPED]):
            reason = _refusal(state, text)
            require(view.why_not(text) == reason, f"why_not and play disagree about {text!r}")
            if reason is None:
                require(text not in NONSENSE, f"{text!r} was accepted")
                move = state.play(text).history[-1].move
                require(move in state.moves() or not lists_all, f"{text!r} is not listed")
            else:
                require(len(reason.split()) > 2, f"{text!r} was refused with no reason")
        for seat in viewers(game):
            if seat != state.player:
                require(state.view(seat).why_not(state.moves()[0]), "a seat may play out of turn")
    last = states[-1].history[-1].move
    require(_refusal(states[-1], last), "play goes on after the end")
    require(states[-1].view(0).why_not(last), "play goes on after the end")


def a_seed_gives_one_game(game: Game[Any], seed: int) -> None:
    require(playout(game, seed)[-1] == playout(game, seed)[-1], "one seed gave two games")


def a_saved_game_loads_equal(game: Game[Any], seed: int) -> None:
    try:
        for name, value in game.options.items():
            game.offers[name].save(value)
    except Refusal:  # an option that is a Python function, which no file can hold
        return
    for state in some(playout(game, seed), Random(seed), between=1):
        text = dumps(state)
        loaded = loads(text)
        require(loaded == state, "the loaded game differs")
        require(loaded.previous == state.previous, "undo differs after loading")
        require(dumps(loaded) == text, "saving again gives other text")


def hidden_cards_do_not_change_a_view(game: Game[Any], seed: int) -> None:
    rng = Random(seed)
    for state in some(playout(game, seed), rng):
        for seat in viewers(game):
            position = hidden_cards_swapped(state.position, seat, rng)
            other = chained(game, position, Deal(seed + 1), state.history, [])
            _assert_same_to(seat, state, other)


def undealt_cards_do_not_change_a_view(game: Game[Any], seed: int) -> None:
    """Plays the game again from another shuffle, so it finds secrets copied to public fields."""
    rng = Random(seed)
    for state in some(playout(game, seed), rng, between=1):
        *earlier, latest = state._deal.made
        untouched = set(latest)
        for past in trail(state):
            if len(past._deal.made) > len(earlier):
                for place, pile in piles_of(past.position):
                    if place.sight is not Sight.FACE_DOWN:
                        untouched -= set(pile)
        others = shuffled([card for card in latest if card in untouched], rng)
        latest = tuple(others.pop() if card in untouched else card for card in latest)
        start = game.deal(seed=seed, shuffles=[*earlier, latest])
        other = played(start, *(turn.move for turn in state.history))
        for seat in viewers(game):
            _assert_same_to(seat, state, other)


def a_sample_looks_the_same_and_plays_on(game: Game[Any], seed: int) -> None:
    rng, deck = Random(seed), Counter(game.deck)
    for state in some(playout(game, seed), rng):
        for seat in shuffled(viewers(game), rng):
            view = state.view(seat)
            sample = view.sample(rng)
            require(_cards_in(sample) == deck, "cards were made or lost by sampling")
            _assert_same_to(seat, state, sample)
            require(not _broken_clues(view, sample), "a sample breaks a clue")
        require(
            _cards_in(play_on(sample, rng)[-1]) == deck, "cards were made or lost after sampling"
        )


def the_true_cards_fit_the_clues(game: Game[Any], seed: int) -> None:
    for state in some(playout(game, seed), Random(seed), between=6):
        for seat in viewers(game):
            broken = _broken_clues(state.view(seat), state)
            require(not broken, f"the true cards break {broken}")


def a_view_is_json_and_names_no_hidden_card(game: Game[Any], seed: int) -> None:
    rng = Random(seed)
    # Naming a card that has copies, such as a wild, gives away no one card.
    single = {card for card, copies in Counter(game.deck).items() if copies == 1}
    for state in some(playout(game, seed), rng):
        for seat in shuffled(viewers(game), rng)[:3]:
            view = state.view(seat)
            data = view.to_dict()
            require(json.loads(json.dumps(data, allow_nan=False)) == data, "JSON changes the view")
            for card in (_named(view) & single) - _once_seen(state, seat):
                # A card shown on its way into a hand is no secret, if samples keep it there.
                places = {_place_of(card, view.sample(rng)) for _ in range(20)}
                require(places == {_place_of(card, state)}, f"seat {seat} is told of {card}")


def states_are_immutable_and_hashable(game: Game[Any], seed: int) -> None:
    for state in some(playout(game, seed), Random(seed), between=1):
        view = state.view(state.player)
        try:
            hash((state, view))
        except TypeError as error:
            raise AssertionError(f"a position holds something changeable: {error}") from None
        copy = deepcopy(state)
        for move in state.moves()[:MOST_TYPED]:
            state.play(move)
        require(len({state, copy}) == 1, "playing a move changed the state")


CHECKS = (
    the_game_ends,
    no_card_is_made_or_lost,
    every_listed_move_plays_and_reads_back,
    an_illegal_move_is_refused_with_a_reason,
    a_seed_gives_one_game,
    a_saved_game_loads_equal,
    hidden_cards_do_not_change_a_view,
    undealt_cards_do_not_change_a_view,
    a_sample_looks_the_same_and_plays_on,
    the_true_cards_fit_the_clues,
    a_view_is_json_and_names_no_hidden_card,
    states_are_immutable_and_hashable,
)


def some(states: list[State[Any]], rng: Random, between: int = 2) -> list[State[Any]]:
    """The first state, the last, and a few between."""
    return [states[0], *shuffled(states[1:-1], rng)[:between], states[-1]]


def viewers(game: Game[Any]) -> list[int | None]:
    return [*range(game.players), None]


def _cards_in(state: State[Any]) -> Counter[Card]:
    return Counter([card for _, pile in piles_of(state.position) for card in pile])


def _place_of(card: Card, state: State[Any]) -> Place:
    return next(place for place, pile in piles_of(state.position) if card in pile)


def _refusal(state: State[Any], text: str) -> str | None:
    try:
        state.play(text)
    except IllegalMove as rule:
        return str(rule)
    return None


def _cards_reversed(text: str, deck: Deck) -> str:
    names, words = set(map(str, deck)), text.split()
    cards = [word for word in words if word in names]
    return " ".join(cards.pop() if word in names else word for word in words)


def _can_see(seat: int | None, place: Place) -> bool:
    return place.sight is Sight.FACE_UP or (seat is not None and place.owner == seat)


def hidden_cards_swapped(position: Position, seat: int | None, rng: Random) -> Position:
    """Shuffle together all the cards that a seat cannot see, each among those with its back."""
    hidden = {place: pile for place, pile in piles_of(position) if not _can_see(seat, place)}
    by_back: dict[object, list[Card]] = {}
    for card in shuffled([card for pile in hidden.values() for card in pile], rng):
        by_back.setdefault(card.back, []).append(card)
    piles: dict[Place, Any] = {
        place: [by_back[card.back].pop() for card in pile] for place, pile in hidden.items()
    }
    piles |= {
        place: pile
        for place, pile in piles_of(position)
        if place.sight is Sight.SHUFFLED_BY_OWNER and place not in hidden
    }
    for place, pile in piles.items():
        piles[place] = tuple(pile if place.sight is Sight.HELD else shuffled(pile, rng))
    return with_piles(position, piles)


def _assert_same_to(seat: int | None, state: State[Any], other: State[Any]) -> None:
    if seat == state.player:
        require(other.moves() == state.moves(), "the legal moves depend on hidden cards")
        require(state.view(seat).moves() == state.moves(), "the legal moves depend on hidden cards")
    view, other_view = state.view(seat), other.view(seat)
    require(other_view == view, f"hidden cards change the view of seat {seat}")
    require(other_view.to_dict() == view.to_dict(), f"hidden cards change the dict of seat {seat}")


def _broken_clues(view: View[Any], state: State[Any]) -> list[Clue]:
    def broken(clue: Clue) -> object:
        hand = state.position.hands[clue.seat]
        if isinstance(clue, CardClue):
            return hand[clue.place] in clue.ruled_out
        return clue.faults(hand)

    return [clue for clue in view.game.clues(view) if broken(clue)]


def _named(view: View[Any]) -> set[Card]:
    text = json.dumps(view.to_dict(), ensure_ascii=False)
    return {
        card
        for card in view.game.deck
        if card.name in text and re.search(rf'[" ]{re.escape(card.name)}[" ]', text)
    }


def _once_seen(state: State[Any], seat: int | None) -> set[Card]:
    """The cards that a seat has had sight of, now or earlier."""
    states = trail(state)
    seen = {
        card
        for past in states
        for place, pile in piles_of(past.position)
        if _can_see(seat, place)
        for card in pile
    }
    # A round's last cards can be shown, gathered and dealt again within one move.
    for before, after in pairwise(states):
        shuffles = after._deal.made[len(before._deal.made) :]
        if any(2 * len(cards) > len(state.game.deck) for cards in shuffles):
            seen |= _named(after.view(seat))
    return seen
