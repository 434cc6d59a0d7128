"""The contract passes sound games of several kinds, and rejects broken ones."""

from itertools import count

import pytest

import cardlab as cl
from cardlab.engine import CardClue, HandClue, Move, Public, card_moves
from cardlab.engine.position import fields_of
from cardlab.testing import contract
from tests.engine.toys import HighCard, Stash, Table, Tokens
from tests.games.support import variant_id, variants

pytestmark = pytest.mark.usefixtures("own_registry")


class Noted(Table):
    note: Public[object] = None


class NotesSomething(HighCard):
    def start(self, shuffle):
        now = super().start(shuffle)
        return Noted(**fields_of(now), note=self.note(now))


class ShowsACardInAHand(NotesSomething):
    def note(self, now):
        return now.hands[1][0]

    def moves(self, now):
        return super().moves(now)[-1:]

    def clues(self, view):
        if view.position.hands[1]:
            yield CardClue(1, 0, frozenset(self.deck) - {view.position.note})


class LosesACard(HighCard):
    def play(self, now, move, shuffle):
        return super().play(now, move, shuffle).but(pile=move.cards)


class NeverEnds(HighCard):
    def play(self, now, move, shuffle):
        return now


class GetsStuck(HighCard):
    def play(self, now, move, shuffle):
        return super().play(now, move, shuffle).but(player=0)


class WantsCapitals(HighCard):
    def read(self, now, text):
        if text != text.upper():
            raise cl.IllegalMove("Write it in capitals.")
        return super().read(now, text)


class AcceptsAnything(HighCard):
    def read(self, now, text):
        return self.moves(now)[0]


class GivesNoReason(HighCard):
    def refusal(self, now, move):
        return "No."


class RefusalPeeks(HighCard):
    def refusal(self, now, move):
        return f"No, but the next card is {now.stock[0]}."


class HasItsOwnChance(NotesSomething):
    deals = count()

    def note(self, now):
        return next(self.deals)


class MovesPeek(HighCard):
    def moves(self, now):
        hand, theirs = now.hands[now.seat], now.hands[1 - now.seat]
        winning = [card for card in hand if all(card.name > other.name for other in theirs)]
        return card_moves(winning or hand[:1])


class WinnerPeeks(HighCard):
    def winners(self, end):
        return (int(end.stock[0].name < end.stock[1].name),)


class HintsAtTheStock(NotesSomething):
    def note(self, now):
        return now.stock[0].letter


class NamesAHiddenCard(NotesSomething):
    def note(self, now):
        return now.hands[1][0]


class ForgetsToDisguise(Stash):
    def disguise(self, move):
        return move


class DisguisesTwice(Stash):
    def disguise(self, move):
        return Move.of("secret", *move.words)


class HasAFalseCardClue(HighCard):
    def clues(self, view):
        if view.position.hands[1]:
            yield CardClue(1, 0, frozenset(self.deck[:18]))


class HasAFalseHandClue(HighCard):
    def clues(self, view):
        yield HandClue(1, lambda hand: any(card.face == "K" for card in hand))


class KeepsAList(NotesSomething):
    def note(self, now):
        return []


@pytest.mark.parametrize("check", contract.CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("rules", [HighCard, Stash, Tokens, ShowsACardInAHand])
def test_a_sound_game_passes(rules, check):
    cl.register(rules)
    for seed in range(5):
        check(rules(), seed)


BROKEN = [
    (LosesACard, contract.no_card_is_made_or_lost, "made or lost"),
    (NeverEnds, contract.the_game_ends, "has not ended"),
    (GetsStuck, contract.the_game_ends, "is stuck"),
    (WantsCapitals, contract.every_listed_move_plays_and_reads_back, "does not read back"),
    (AcceptsAnything, contract.an_illegal_move_is_refused_with_a_reason, "was accepted"),
    (GivesNoReason, contract.an_illegal_move_is_refused_with_a_reason, "no reason"),
    (RefusalPeeks, contract.an_illegal_move_is_refused_with_a_reason, "disagree"),
    (HasItsOwnChance, contract.a_seed_gives_one_game, "two games"),
    (HasItsOwnChance, contract.a_saved_game_loads_equal, "loaded game differs"),
    (MovesPeek, contract.hidden_cards_do_not_change_a_view, "moves depend on hidden"),
    (MovesPeek, contract.a_sample_looks_the_same_and_plays_on, "moves depend on hidden"),
    (WinnerPeeks, contract.hidden_cards_do_not_change_a_view, "change the view"),
    (HintsAtTheStock, contract.undealt_cards_do_not_change_a_view, "change the view"),
    (NamesAHiddenCard, contract.a_view_is_json_and_names_no_hidden_card, "is told of"),
    (ForgetsToDisguise, contract.a_view_is_json_and_names_no_hidden_card, "is told of"),
    (DisguisesTwice, contract.a_sample_looks_the_same_and_plays_on, "change the view"),
    (HasAFalseCardClue, contract.the_true_cards_fit_the_clues, "true cards break"),
    (HasAFalseHandClue, contract.the_true_cards_fit_the_clues, "true cards break"),
    (KeepsAList, contract.states_are_immutable_and_hashable, "changeable"),
]


@pytest.mark.parametrize(("rules", "check", "complaint"), BROKEN)
def test_a_broken_game_fails(rules, check, complaint):
    cl.register(rules)
    with pytest.raises(AssertionError, match=complaint):  # noqa: PT012
        for seed in range(4):
            check(rules(), seed)


def test_a_new_game_is_tested_with_every_choice_of_every_option():
    cl.register(HighCard)
    assert [variant_id(game) for game in variants() if game.name == "high-card"] == [
        "high-card",
        "high-card-players=3",
        "high-card-doubled=True",
    ]
