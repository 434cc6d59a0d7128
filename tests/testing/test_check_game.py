import pytest

import cardlab as cl
from cardlab.screens import Ask, Do, Stacked
from cardlab.testing import check_game
from cardlab.ui import button
from tests.engine.toys import HighCard, Stash

pytestmark = pytest.mark.usefixtures("own_registry")


def registered(**parts):
    class Mine(HighCard):
        pass

    return cl.register(Mine, **parts)


def test_a_bare_game_in_a_function_passes_and_stays_unregistered():
    class TopThat(Stash):
        pass

    check_game(TopThat, deals=1)
    assert cl.game("top-that").summary


def test_a_failure_names_the_option_and_gives_lines_that_repeat_it():
    class Odd(HighCard):
        def play(self, now, move, shuffle):
            return super().play(now, move, shuffle) if len(now.pile) < 7 else now.but(player=1 / 0)

    with pytest.raises(AssertionError, match="ZeroDivisionError") as failure:
        check_game(Odd)
    *_, again, _, position = map(str.strip, str(failure.value).splitlines())
    assert again == "check_game(Odd(players=3), seed=0)"
    scope = {"Odd": Odd, "check_game": check_game}
    exec(position, scope)
    assert len(scope["state"].position.pile) == 7
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        exec(again, scope)


class FailsAtTheEnd(cl.Layout):
    def middle(self):
        return self.now.hands[0][0].label


class OffersOneCard(cl.Layout):
    def hand(self):
        return [self.card(card, move=card.name) for card in self.view.hand[:1]]


class Remembers(cl.Layout):
    hands = {}  # noqa: RUF012

    def middle(self):
        self.hands[self.view.seat] = str(self.view.hand)
        return self.hands.get(1)


class Cheats(cl.Coach):
    def choose(self):
        return cl.Move.of("win")


def walk(*steps):
    return cl.Walkthrough(HighCard, steps)


WORDS = {"title": "First", "text": "Go.", "deal": Stacked("J1R ...")}


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        ({"layout": FailsAtTheEnd}, "draws every state.*IndexError"),
        ({"layout": OffersOneCard}, "no click makes the move"),
        ({"layout": Remembers}, "hidden cards change the table"),
        ({"casual": lambda view: "win"}, "casual bot plays legally"),
        ({"expert": Cheats}, "expert plays"),
        ({"walkthrough": walk(Do(**WORDS, moves="win"))}, 'step "First" fails'),
        ({"walkthrough": walk(Ask(**WORDS, answer=lambda *_: "c", choices=["a"]))}, "not among"),
    ],
)
def test_a_broken_part_fails(parts, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_game(registered(**parts), seed=0)


class PickThenPlay(cl.Layout):
    def hand(self):
        return [
            self.card(card, on_click=lambda card=card: self.draft.update(card=card.name))
            for card in self.view.hand
        ]

    def controls(self):
        return "card" in self.draft and button("Play", lambda: self.play(self.draft["card"]))


@pytest.mark.parametrize(
    "parts",
    [
        {"layout": PickThenPlay},
        {"expert": cl.Coach},
        {"casual": lambda view, place=0: view.hand[place]},
        {"casual": lambda view, dice: dice.choice(view.hand).name.lower()},
        {"casual": cl.bot("random", 1)},
        {"walkthrough": walk(Do(**WORDS, moves="J1R"))},
    ],
)
def test_a_small_part_passes(parts):
    check_game(registered(**parts), seed=0)


@pytest.mark.parametrize(
    "parts",
    [
        {"layout": cl.Coach},
        {"expert": len},
        {"casual": "expert"},
        {"tips": "Go."},
        {"walkthrough": []},
    ],
)
def test_a_wrong_part_is_refused_and_nothing_is_registered(parts):
    with pytest.raises(TypeError, match=f"{next(iter(parts))}= takes"):
        registered(**parts)
    assert "mine" not in cl.GAMES
