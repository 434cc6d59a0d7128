"""Crossword Solitaire: build all 27 cards into one crossword."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import permutations

from cardlab.cards import CUBE
from cardlab.engine import Game, House, IllegalMove, Move, Shuffle
from cardlab.engine.limits import short_enough
from cardlab.engine.piles import without
from cardlab.engine.position import FaceDown, FaceUp, FaceUpBySeat, Pile, Position, Public
from cardlab.games import CUBE_CARDS, register_folder
from cardlab.games._spelling import GIVE_UP, SPELLING_RULES, capital, letters_of, word_for
from cardlab.games._wordlist import RAREST, WORDS
from cardlab.games.crossword_solitaire import _grid
from cardlab.games.crossword_solitaire._grid import Grid, Square, neighbours, runs
from cardlab.text.wording import counted, listed, quoted

HAND_SIZE = 4
MOST_DEALS = 100  # so that dealing ends even if nearly every word is banned
FARTHEST_START = 9999  # so that every later square can still be written in a move

_PLACING = re.compile(r"[\s,]*([^\s,@]+)\s*@\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})(?![^\s,])")


class Crossword(Position):
    hands: FaceUpBySeat
    stock: FaceDown
    under: FaceUp = ()  # put under the stock, where the player knows their order
    laid: FaceUp = ()
    squares: Public[tuple[Square, ...]] = ()  # where each laid card lies

    @property
    def grid(self) -> dict[Square, str]:
        return dict(zip(self.squares, letters_of(self.laid), strict=True))

    @property
    def may_lay(self) -> tuple[int, ...]:
        """How many cards this turn may lay."""
        held = len(self.hands[0])
        return (held, held - 1) if held == HAND_SIZE else (held,)


@register_folder
class CrosswordSolitaire(Game[Crossword]):
    summary = "Build all 27 letters into one crossword, three or four at a time."
    teaches = "Planning ahead when you know which cards are left"
    minutes = 15
    credit = CUBE_CARDS
    rules = (
        "You play alone. Take four cards, and lay three or all four on the grid to make words.",
        *SPELLING_RULES,
        House("A free vowel has no square: H next to V can spell “have”."),
        House("Lay a turn’s cards in one row or column, with nothing but older cards between."),
        House("Wherever cards touch, across or down, the whole run must spell a word in order."),
        "After the first turn, your cards must join on to the crossword.",
        "If you keep a card back, it goes under the stock. Then take four again.",
        House("Once three cards or fewer are left, you must lay them all in one turn."),
        House("If your first four cards cannot make a word, the deck is shuffled and dealt again."),
        "Lay all 27 cards to win. If you get stuck, give up: you score the cards you have laid.",
    )
    players = 1

    def start(self, shuffle: Shuffle) -> Crossword:
        for _ in range(MOST_DEALS):
            now = _dealt(shuffle(self.deck))
            if plays(now):
                break
        return now

    def replay_start(self, shuffle: Shuffle, shuffles_made: int) -> Crossword:
        """The last shuffle was the one played, whatever today's word list makes of the others."""
        shuffles = [shuffle(self.deck) for _ in range(shuffles_made)]
        return _dealt(shuffles[-1]) if shuffles else self.start(shuffle)

    def moves(self, now: Crossword) -> tuple[Move, ...]:
        """A first turn may lie anywhere, but is listed only across from 0,0."""
        sizes = plays(now)
        usual = [move for move, size in sizes.items() if size <= RAREST]
        return (*(usual or sizes), GIVE_UP)

    def play(self, now: Crossword, move: Move, shuffle: Shuffle) -> Crossword:
        if move == GIVE_UP:
            return now.but(player=None)
        new = placings(move)
        cards = self.deck.cards(new.values())
        under = now.under + without(now.hands[0], cards)
        hand = (now.stock + under)[:HAND_SIZE]
        return now.but(
            hands=(hand,),
            stock=now.stock[HAND_SIZE:],
            under=tuple(card for card in under if card not in hand),
            laid=now.laid + cards,
            squares=(*now.squares, *new),
            scores=(len(now.laid + cards),),
            player=0 if hand else None,
        )

    def winners(self, end: Crossword) -> tuple[int, ...]:
        return (0,) if len(end.laid) == len(self.deck) else ()

    def parse(self, text: str) -> Move:
        giving_up = text.casefold().replace(",", " ").split() == GIVE_UP.split()
        return GIVE_UP if giving_up else move_for(placings(text))

    def read(self, now: Crossword, text: str) -> Move:
        move = self.parse(text)
        if move != GIVE_UP and (rule := self.refusal(now, move)):
            raise IllegalMove(rule)
        return move

    def replay_read(self, now: Crossword, text: str) -> Move:
        """The words were in the list when they were played, so only the cards are checked."""
        move = self.parse(text)
        if move != GIVE_UP and (rule := _fault(now, placings(move))):
            raise IllegalMove(rule)
        return move

    def refusal(self, now: Crossword, move: Move) -> str:
        """The rule that forbids laying these cards, or "" if they may be laid."""
        new = placings(move)
        if rule := _fault(now, new):
            return rule
        if wrong := [run for run in runs(now.grid | new, new) if not word_for(run)]:
            return (
                "Every run of cards must spell a word, and nothing in the word list fits "
                f"{listed(['-'.join(capital(run)) for run in wrong], 'or')}, even with free vowels."
            )
        return ""


def move_for(new: Grid) -> Move:
    return Move(*(f"{capital(new[row, column])}@{row},{column}" for row, column in sorted(new)))


def placings(text: str) -> dict[Square, str]:
    """The letter that a move puts on each square."""
    if not text.strip() or _PLACING.sub("", short_enough(text)).replace(",", " ").strip():
        raise IllegalMove(
            'Give each card its letter, row and column, as in "H@0,0 A@0,1 V@0,2", or "give up".'
        )
    new = {}
    for name, row, column in _PLACING.findall(text):
        card, square = CUBE.find(name), (int(row), int(column))
        if card is None:
            raise IllegalMove(f"No card has the letter {quoted(name)}.")
        if square in new:
            raise IllegalMove("Two cards cannot share a square.")
        new[square] = letters_of([card])
    return new


def plays(now: Crossword) -> Mapping[Move, int]:
    """Every way to lay cards, with the size of the rarest word that it needs."""
    return _plays(tuple(now.grid.items()), letters_of(now.hands[0]), now.may_lay, WORDS.edition)


@lru_cache(maxsize=32)
def _plays(
    laid: tuple[tuple[Square, str], ...], hand: str, counts: tuple[int, ...], edition: int
) -> Mapping[Move, int]:
    grid, found = dict(laid), {}
    for count in counts:
        for squares in _grid.openings(grid, count):
            # The runs are worked out once, with blanks for the cards to fill.
            blanks = {square: f"{{{place}}}" for place, square in enumerate(squares)}
            patterns = sorted(runs(grid | blanks, squares), key=len)
            for letters in permutations(hand, count):
                size = 0
                for pattern in patterns:
                    if not (word := word_for(pattern.format(*letters))):
                        break
                    size = max(size, word.size)
                else:
                    found[move_for(dict(zip(squares, letters, strict=True)))] = size
    return found


def _dealt(cards: Pile) -> Crossword:
    return Crossword(hands=(cards[:HAND_SIZE],), stock=cards[HAND_SIZE:], scores=(0,))


def _fault(now: Crossword, new: dict[Square, str]) -> str:
    """What is wrong with where these cards lie, whatever they spell."""
    grid, hand, letters = now.grid, letters_of(now.hands[0]), list(new.values())
    for letter in letters:
        if letter not in hand:
            return f"You can only lay cards from your hand, and you do not hold {capital(letter)}."
        if letters.count(letter) > 1:
            return f"You have only one {capital(letter)} card, so you can lay it only once."
    if not grid and any(abs(line) > FARTHEST_START for square in new for line in square):
        return f"Start nearer the middle: no more than {FARTHEST_START} rows or columns from 0,0."
    if any(square in grid for square in new):
        return "A card must go on an empty square."
    if len(new) not in now.may_lay:
        if len(hand) < HAND_SIZE:
            return f"With only {counted(len(hand), 'card')} left, you must lay them all at once."
        return f"Lay three or four cards in a turn, not {len(new)}."
    if all(len(set(line)) > 1 for line in zip(*new, strict=True)):
        return "A turn’s cards must all lie in one row or in one column."
    if not any(
        set(new) <= set(_grid.run_through(grid | new, min(new), way))
        for way in (_grid.ACROSS, _grid.DOWN)
    ):
        return "You may not leave an empty square between your cards."
    if grid and not any(near in grid for square in new for near in neighbours(square)):
        return "Your cards must join the crossword: one must lie side by side with an older card."
    return ""
