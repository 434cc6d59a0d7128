"""What a walk-through is made of. The learner sits in seat 0, and the engine does the marking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypeAlias

from cardlab.cards import Card
from cardlab.engine import Game, State
from cardlab.engine.registry import game
from cardlab.text.refusal import Refusal

AnyState: TypeAlias = State[Any]
AnyGame: TypeAlias = str | Game[Any] | type[Game[Any]]
Moves: TypeAlias = Sequence[str]


class Stacked:
    """A deal: the result of each shuffle, top first, then any options. End with ... to leave
    the rest of a shuffle to a fixed seed."""

    def __init__(self, *shuffles: str, seed: int = 0, **options: object) -> None:
        self._shuffles, self._seed, self._options = shuffles, seed, options

    def of(self, name: AnyGame) -> AnyState:
        return game(name, **self._options).deal(self._seed, self._shuffles)


class Choice(NamedTuple):
    """One answer on offer. With `cards`, it is shown as those cards."""

    label: str
    value: Any
    cards: tuple[Card, ...] = ()


def as_choice(given: Choice | Card | str) -> Choice:
    if isinstance(given, Card):
        return Choice(given.label, given, (given,))
    return given if isinstance(given, Choice) else Choice(given, given)


@dataclass(frozen=True, kw_only=True)
class TutorialStep:
    title: str
    text: str  # one rule in a sentence or two, and what to do
    deal: Stacked | None = None  # or carry on from the step before
    setup: Moves = ()  # made before the step is shown
    look_at: Sequence[str] = ()  # cards by name, and parts of the table by class: ".cl-votes"
    then: Moves = ()  # made one by one, once the learner has got it right
    praise: str = ""  # said once the learner has got it right

    def __post_init__(self) -> None:
        for name in ("setup", "look_at", "then", "moves", "mistakes"):
            if isinstance(one := getattr(self, name, None), str):  # not a list of its letters
                object.__setattr__(self, name, (one,))


@dataclass(frozen=True, kw_only=True)
class Do(TutorialStep):
    """The learner makes a move, or several in a row. The engine explains an illegal one.

    Every step has a `title` and `text`. It may have a `deal` (or it carries on from the last),
    moves to `setup` first, cards to `look_at`, moves that are `then` made, and `praise`.
    """

    moves: Moves  # what is wanted; the next step carries on from these
    accept: Callable[[AnyState, AnyState], bool] | None = None  # other moves, by before and after
    hint: str = ""  # said after a legal move that is not wanted
    mistakes: Moves = ()  # typical wrong tries, which the tests make


@dataclass(frozen=True, kw_only=True)
class Ask(TutorialStep):
    """The learner answers a question about the position, or about what `then` will do to it.

    `answer(before, after)` works it out from the two states. With no `choices`, it is a number.
    """

    answer: Callable[[Any, Any], Any]  # from the states before and after; a set picks several
    expect: Any = ...  # the answer that the words assume, so that a test can see them go stale
    choices: Sequence[Choice | Card | str] = ()  # with none, the answer is a typed number
    shows: Sequence[Card | str] = ()  # cards to look at, such as one about to be played
    lettered: bool = False  # whether the cards' letters matter, and so are read out
    hint: str | Callable[[Any, Any], str] = ""  # the rule; a function gets the state and a value


class Opening(NamedTuple):
    """A sentence or two on each, which the first step offers with a picture of its deal."""

    deck: str
    deal: str
    aim: str


# Makes a question on a fresh position.
Check: TypeAlias = Callable[[Random], tuple[AnyState | None, Ask]]


@dataclass(frozen=True)
class Walkthrough:
    """Teaches a game, given by its class or name: `Do` and `Ask` steps, and then a real game.

    The learner sits in seat 0. Each of any `checks` takes a `Random`, and returns a freshly dealt
    state and an `Ask` about it.
    """

    game: AnyGame  # the one played at the end
    steps: Sequence[Do | Ask]
    checks: Sequence[Check] = ()
    title: str = ""  # if it is not about that game, and its steps need no table
    how_to_play: str = ""  # said before the game, if the steps have not taught it
    opening: Opening | None = None

    def __post_init__(self) -> None:
        dealt = False
        for step in self.steps:
            if not isinstance(step, Do | Ask):
                raise TypeError(f"Each step is a Do(...) or an Ask(...), not {step!r}.")
            dealt = dealt or step.deal is not None
            if isinstance(step, Do) and not (dealt and step.moves):
                raise Refusal(
                    f'The step "{step.title}" needs moves=, and a deal=Stacked(...) of its own '
                    "or in an earlier step."
                )


def anything(before: AnyState, after: AnyState) -> bool:
    """For a step that accepts every legal move."""
    return True
