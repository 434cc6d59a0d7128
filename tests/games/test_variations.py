"""Subclasses of the games: what they inherit, and what gives way to the general parts."""

import logging

import pytest

import cardlab as cl
from cardlab.engine import Public, card_moves
from cardlab.engine.position import fields_of
from cardlab.games.alpha_bet.rules import AlphaBet
from cardlab.games.cubic_battle.rules import Battle, CubicBattle
from cardlab.games.pass_pass.rules import PassPass
from cardlab.games.top_that.rules import TopThat
from cardlab.screens.table.layout import layout_for
from cardlab.testing import check_game, parts

RESIGN = cl.Move.of("resign")


class Renamed(AlphaBet):
    summary = "The same game."


class MoreLetters(AlphaBet):
    deck = cl.Deck([*cl.CUBE, *cl.CUBE[:3]])


class OrdinaryCards(CubicBattle):
    deck = cl.STANDARD
    order = cl.Order("rank", lambda a, b: a.rank - b.rank)


class MayResign(TopThat):
    def clues(self, view):
        return () if view.over else super().clues(view)

    def moves(self, now):
        return [*super().moves(now), RESIGN]

    def play(self, now, move, shuffle):
        if move == RESIGN:
            return now.but(player=None, scores=(now.seat, 1 - now.seat))
        return super().play(now, move, shuffle)


class LowestFirst(CubicBattle):
    def moves(self, now):
        return card_moves(sorted(now.hands[now.seat], key=lambda card: card.number)[:2])


class LoserWins(CubicBattle):
    def winners(self, end):
        return tuple(seat for seat in (0, 1) if end.scores[seat] == min(end.scores))


class Noted(Battle):
    bonus: Public[int] = 3


class WithABonus(CubicBattle):
    def start(self, shuffle):
        return Noted(**fields_of(super().start(shuffle)))


def page(rules):
    return parts._drawn(rules().deal(1), 0)._repr_html_()


@pytest.mark.parametrize(
    "rules", [Renamed, MoreLetters, OrdinaryCards, MayResign, LowestFirst, LoserWins, WithABonus]
)
def test_a_variation_passes(rules):
    check_game(rules, seed=2)


def test_exact_figures_are_inherited_only_with_the_rules():
    assert cl.advise(Renamed().deal(1).view(0))[0].error == 0
    assert "learnt this game" in cl.advise(MoreLetters().deal(1).view(0)).assumes


def test_the_bots_play_for_the_new_end():
    casual, random = cl.match(LoserWins, ["casual", "random"], games=30, seed=1, progress=False)
    assert casual.wins > random.wins


def test_a_new_move_gets_a_button_on_the_inherited_layout():
    assert "Card to beat" in page(MayResign)
    assert ">Resign</button>" in page(MayResign)


def test_a_new_field_is_shown():
    assert "Bonus: 3" in page(WithABonus)


def test_a_bot_that_fails_is_logged(caplog):
    class Ranks(TopThat):
        def moves(self, now):
            return [cl.Move.of("resign"), cl.Move.of("sulk")]

        def play(self, now, move, shuffle):
            return now.but(player=None)

    with caplog.at_level(logging.WARNING, "cardlab"):
        assert cl.bot("casual", 1)(Ranks().deal(1).view(0)) in ("resign", "sulk")
    assert "casual bot does not suit Ranks" in caplog.text


@pytest.mark.usefixtures("own_registry")
def test_a_subclass_keeps_the_style_and_adds_its_own():
    class Mine(PassPass):
        pass

    assert 'data-game="pass-pass"' in page(Mine)

    class Pinker(layout_for(PassPass())):
        style = '.mine::after { content: "</style>" }'

    cl.register(Mine, layout=Pinker)
    assert 'data-game="mine pass-pass"' in page(Mine)
    assert page(Mine).index('[data-game~="pass-pass"]') < page(Mine).index(".mine::after")
    assert page(Mine).count("</style>") == 1
