"""The expert looks ahead: for each promising play, it deals the rest many times and plays on."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from cardlab.bots import Coach, Odds
from cardlab.bots.reasoning import best
from cardlab.bots.search import Ending, Rating, ratings
from cardlab.engine import Move, View
from cardlab.games._spelling import GIVE_UP, capital, letters_of, word_for
from cardlab.games.crossword_solitaire._grid import neighbours, runs
from cardlab.games.crossword_solitaire._laying import Board, layings, numbered
from cardlab.games.crossword_solitaire.rules import HAND_SIZE, Crossword, placings, plays
from cardlab.games.words.bots import awkward_letters
from cardlab.text.wording import listed

TIPS = (
    "Lay awkward letters such as Q, X, Z and J as soon as you can.",
    "Keep back a vowel or an easy letter such as S or R: it comes round again at the end.",
)
VOCABULARY = 35  # the largest size of word that it knows
# How glad it is to be rid of a letter. Any other counts 1.
_RELIEF = dict.fromkeys("qxzj", 4) | dict.fromkeys("vwkθfy", 2) | dict.fromkeys("aeiousr", -1)
# The letters from the hardest to lay to the easiest.
_AWKWARD_FIRST = "qjxzvθwkfhybgmcpudniloatesr"
_GLAD_TO_KEEP = 17  # from this place on, a letter helps the last hands more than it hinders
_PLAYS_WEIGHED = 8
_PLAYS_GLANCED_AT = 6  # in an imagined turn


def casual(view: View[Crossword], rng: Random) -> Move:
    known = [move for move, size in plays(view.position).items() if size <= VOCABULARY]
    return best(known, _relief, rng) if known else GIVE_UP


def _relief(move: Move) -> int:
    return sum(_RELIEF.get(letter, 1) for letter in placings(move).values())


def _keeping(letters: set[str]) -> float:
    """How good it is to keep these letters back: one, or none."""
    return next((_AWKWARD_FIRST.index(letter) for letter in letters), _GLAD_TO_KEEP - 0.5)


class Expert(Coach[Crossword]):
    meaning = "Chance of winning"
    assumes = (
        "It weighs only the most promising plays. It assumes that later turns take one of the "
        "first plays found, with any word in the list."
    )
    effort = 250  # imagined turns, each of which is a search
    guess_effort = 0.2
    point_worth = 0.02

    def shortlist(self) -> list[Move]:
        """Plays that shed hard letters and leave room, on as many different squares as can be."""
        grid, hand = self.now.grid, set(letters_of(self.view.hand))

        def promise(move: Move) -> float:
            new = placings(move)
            cramped = sum(near in grid for square in new for near in neighbours(square))
            return min(_keeping(hand - set(new.values())), _GLAD_TO_KEEP + 3) - 2 * cramped

        plays = sorted(self.view.moves()[:-1], key=promise, reverse=True)
        places: dict[object, Move] = {}
        for move in plays:
            places.setdefault(tuple(placings(move)) if grid else move, move)
        return list(dict.fromkeys([*places.values(), *plays]))[:_PLAYS_WEIGHED] or [GIVE_UP]

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        plays = [move for move in dict.fromkeys([*self.shortlist(), *also]) if move != GIVE_UP]
        left = len(self.game.deck) - len(self.now.laid)
        rated = {move: Rating(1) for move in plays if len(placings(move)) == left}
        if unsure := [move for move in plays if move not in rated]:
            rated |= ratings(self._race(unsure, self.effort * 1.5, keep=also), self.value)
        return rated | {GIVE_UP: Rating(0)}

    def playout(self, guess: Crossword, move: Move, rng: Random) -> Ending:
        now = self.game.play(guess, move, None)
        board = {numbered(square): letter for square, letter in now.grid.items()}
        to_come, turns = letters_of(now.hands[0] + now.stock + now.under), 0.2
        while to_come:
            hand, to_come, turns = to_come[:HAND_SIZE], to_come[HAND_SIZE:], turns + 1
            new = self._lay(board, hand, last=not to_come)
            if not new:
                return Ending(0, len(board), turns + 1)
            board |= new
            to_come += "".join(letter for letter in hand if letter not in new.values())
        return Ending(1, len(board), turns)

    @staticmethod
    def _lay(board: Board, hand: str, last: bool) -> Board:
        chosen: Board = {}
        most = -1.0
        for new in islice(layings(board, hand), _PLAYS_GLANCED_AT):
            kept = set(hand).difference(new.values())
            worth = _keeping(kept)
            if (last and not kept) or (not last and worth > _GLAD_TO_KEEP - 1):
                return new
            if worth > most:
                chosen, most = new, worth
        return chosen

    def reason(self, move: Move) -> str:
        if move == GIVE_UP:
            stuck = (
                "Nothing can be laid" if len(self.view.moves()) == 1 else "There is still a play"
            )
            return f"{stuck}, and giving up scores {len(self.now.laid)}."
        new = placings(move)
        words = [
            f"“{word.text}”" for run in runs(self.now.grid | new, new) if (word := word_for(run))
        ]
        kept = [capital(x) for x in letters_of(self.view.hand) if x not in new.values()]
        keeps = f"keeps {kept[0]} for later" if kept else "keeps nothing back"
        return f"It spells {listed(words)}, and {keeps}."

    def odds(self) -> Iterator[Odds]:
        if unseen := self.unseen:
            yield awkward_letters(unseen, min(HAND_SIZE, len(unseen)))
