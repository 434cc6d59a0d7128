"""The base class that every rules file fills in."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NoReturn, Self

from cardlab.cards import CUBE, Card, Deck
from cardlab.engine._move import IllegalMove, Move
from cardlab.engine._options import Option
from cardlab.engine._view import View
from cardlab.engine.clues import Clue
from cardlab.engine.dealer import Dealer, Shuffle, StackedShuffles
from cardlab.engine.faults import check_position
from cardlab.engine.limits import short_enough
from cardlab.engine.piles import best_seats
from cardlab.engine.position import P, Position
from cardlab.engine.state import State, chained
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, nearest, quoted, unknown

_MOST_MOVES_NAMED = 10


class House(str):
    """Marks one of a game's `rules` as a ruling of ours, where the original is silent."""

    __slots__ = ()


class Game(ABC, Generic[P]):
    """A game's rules, with its options chosen.

    A rules file writes `start`, `moves` and `play`. The other methods have defaults.
    """

    name: ClassVar[str]  # by default from the class's name: HighCard is "high-card"
    title: ClassVar[str]
    summary: ClassVar[str] = ""
    teaches: ClassVar[str] = ""
    minutes: ClassVar[int] = 5
    credit: ClassVar[str] = ""
    rules: ClassVar[tuple[str, ...]] = ()
    offers: ClassVar[Mapping[str, Option]] = {}  # filled in from the option() attributes
    deck: Deck = CUBE
    players: int = 2

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        words = re.findall(r"[A-Z]?[^A-Z_]+|[A-Z]", cls.__name__)
        cls.name = vars(cls).get("name", "-".join(words).lower())
        cls.title = vars(cls).get("title", " ".join(words))
        names = [name for name in (*cls.offers, *vars(cls)) if not name.startswith("_")]
        declared = {name: getattr(cls, name) for name in names}
        cls.offers = {name: value for name, value in declared.items() if isinstance(value, Option)}

    def __init__(self, /, **options: object) -> None:
        for name in options:
            if name not in self.offers:
                none = "" if self.offers else " It has no options."
                raise Refusal(unknown(f"option of {self.title}", name, self.offers) + none)
        for name, offer in self.offers.items():
            chosen = offer.read(name, options[name]) if name in options else offer.choices[0]
            vars(self)[name] = chosen

    # What a rules file writes.

    @abstractmethod
    def start(self, shuffle: Shuffle) -> P:
        """The opening position. `shuffle(cards)` gives them in a random order, top first."""

    @abstractmethod
    def moves(self, now: P) -> Sequence[Move]:
        """The legal moves of the seat to move, using only what that seat can see."""

    @abstractmethod
    def play(self, now: P, move: Move, shuffle: Shuffle) -> P:
        """The position after a legal move. Set `player` to None to end the game."""

    def _round_points(self, start: P, last: P, move: Move, after: P) -> tuple[int, ...]:
        """What a round scored, which `move` ended. By default, what the scores gained in it."""
        return tuple(now - was for was, now in zip(start.scores, after.scores, strict=True))

    def winners(self, end: P) -> tuple[int, ...]:
        """Who has won a finished game. By default, whoever has the highest score."""
        return best_seats(end.scores)

    def refusal(self, now: P, move: Move) -> str:
        """The rule that forbids a move, in words that a learner can use."""
        hands = getattr(now, "hands", None)
        if hands and (missing := Counter(move.cards) - Counter(hands[now.seat])):
            card = next(iter(missing))
            that = "that many of " if card in hands[now.seat] else ""
            return f"You can only use cards from your hand, and you do not hold {that}{card.label}."
        legal = self.moves(now)
        guess = nearest(move, legal)
        more = ["others"] if len(legal) > _MOST_MOVES_NAMED else []
        return (
            f"{quoted(move)} is not one of your moves now. "
            + (f'Did you mean "{guess}"? ' if guess else "")
            + f"Your choices are {listed([*legal[:_MOST_MOVES_NAMED], *more])}."
        )

    def disguise(self, move: Move) -> Move:
        """What the other seats see of a move. Override this to keep a choice secret."""
        return move

    def clues(self, view: View[P]) -> Iterable[Clue]:
        """What play has shown about other seats' `hands`, for `view.sample` to respect."""
        return ()

    def parse(self, text: str) -> Move:
        """Split typed text into cards, numbers and words, whether or not it is legal."""
        parts: list[Card | str | int] = []
        for word in self.deck._words(text):
            number = word.isdecimal() and len(word) < 10
            parts.append(self.deck.find(word) or (int(word) if number else word.casefold()))
        return Move(*parts)

    def read(self, now: P, text: str) -> Move:
        """The legal move that some text means, or IllegalMove.

        A game with too many moves to list overrides this to accept the unlisted ones.
        """
        legal = self.moves(now)
        if text in legal:
            return legal[legal.index(text)]
        typed = self.parse(short_enough(text))
        wanted = _gist(typed)
        for move in legal:
            if _gist(move) == wanted:
                return move
        # Splitting at spaces misreads a card whose name has a space in it.
        for move in legal:
            if move.casefold().split() == text.casefold().split():
                return move
        raise IllegalMove(self.refusal(now, typed))

    # A saved game is opened with these two. Override them if a rule depends on something that
    # may have changed since it was played, such as a word list.

    def replay_start(self, shuffle: Shuffle, shuffles_made: int) -> P:
        """Like `start`, for a saved game in which this many shuffles had been made."""
        return self.start(shuffle)

    def replay_read(self, now: P, text: str) -> Move:
        """Like `read`, for a move in a saved game."""
        return self.read(now, text)

    # What players use.

    @property
    def options(self) -> Mapping[str, Any]:
        return MappingProxyType({name: getattr(self, name) for name in self.offers})

    @property
    def house_rulings(self) -> tuple[str, ...]:
        return tuple(rule for rule in self.rules if isinstance(rule, House))

    def with_options(self, /, **options: object) -> Self:
        """The same game with some options changed."""
        return type(self)(**{**self.options, **options})

    def deal(self, seed: int | None = None, shuffles: StackedShuffles = ()) -> State[P]:
        """Start a game. The same seed always gives the same deal; without one it is random.

        `shuffles` gives the result of each shuffle in turn, top card first. One that ends
        with `...` fixes only its top cards. Whatever is not given follows the seed.
        """
        dealer = Dealer(self.deck, seed, shuffles)
        position = self.start(dealer)
        if not isinstance(position, Position):
            check_position(self, position, made_by="start")
        if len(position.scores) != self.players:
            raise Refusal(
                f"{self.title} is for {self.players}, but starts with {len(position.scores)} "
                "scores. Give each seat one score, and say how many seats there are with "
                "`players = ...`."
            )
        return chained(self, position, dealer.deal, None, [])

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            "A game cannot be changed. Use game.with_options(...) for other options, "
            "and keep whatever changes during play in the position."
        )

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.options == other.options

    def __hash__(self) -> int:
        return hash((type(self), *self.options.values()))

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"game({self.name!r}{options})"


def _gist(move: Move) -> tuple[list[str], list[str]]:
    """What stays the same when a move's cards are reordered or its letter case changes."""
    words = " ".join(map(str, move.words)).casefold().split()
    return words, sorted(card.name for card in move.cards)
