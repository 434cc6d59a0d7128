"""Stand-ins for what the rules may never read. Each raises when it is read after all."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NoReturn

from cardlab.cards import Card
from cardlab.engine import Game, Move, pick
from cardlab.engine.position import Pile, Sight, fields_of, piles_of, with_piles

WHOLE_CARD = "whole card"
_TRIAL_GAMES = 5
_TRIAL_MOVES = 200


class Needed(TypeError):
    """The rules read something that was left out. The argument says what.

    It is a TypeError so that `(*pile, card)`, which only guesses a length, lets it pass.
    """


class StandIn:
    def __init__(self, stands_for: object) -> None:
        self._for = stands_for

    def _read(self, *_: object) -> NoReturn:
        raise Needed(self._for)

    __getattr__ = __eq__ = __hash__ = __str__ = __bool__ = __len__ = __getitem__ = _read
    __lt__ = __gt__ = __le__ = __ge__ = __contains__ = __radd__ = __sub__ = __index__ = _read


class Blank(StandIn):
    """A face-down card that is still to be chosen from one pool of cards."""

    def __init__(self, pool: int, place: int) -> None:
        super().__init__((pool, place))


class Alike(StandIn):
    """Any of the cards that agree in the attributes that the rules have read so far."""

    def __init__(self, card: Card, attributes: list[str]) -> None:
        super().__init__(WHOLE_CARD)
        vars(self).update({name: getattr(card, name) for name in attributes})

    def __getattr__(self, name: str) -> NoReturn:  # type: ignore[override]
        raise Needed(WHOLE_CARD if name.startswith("_") else f".{name}")


class Record(StandIn):
    """A field that the rules only add to, such as the discards. It has just the latest."""

    def __init__(self, field: str, added: tuple[Any, ...] = ()) -> None:
        super().__init__(field)
        self._added = added

    def __add__(self, more: tuple[Any, ...]) -> "Record":
        return Record(str(self._for), (*self._added, *more))

    def __iter__(self) -> Iterator["Record"]:
        yield Record(str(self._for), self._added)


def key_of(value: Any) -> Any:
    """A value as it can be hashed and compared without reading a stand-in."""
    if isinstance(value, tuple):
        return tuple(map(key_of, value))
    if isinstance(value, Record):
        return key_of(value._added)
    return id(value) if isinstance(value, Card | StandIn) else value


def mere_records(game: Game[Any]) -> dict[str, Any]:
    """A stand-in for each field that can have one, to judge by some games played at random."""
    start = game.deal(0).position
    records: dict[str, Any] = {field: Record(field) for field in fields_of(start)}
    for (field, owner, sight), _ in piles_of(start):
        if sight is not Sight.FACE_UP:
            records.pop(field, None)
        elif owner is not None:
            records[field] = (Record(field),) * game.players
    del records["player"], records["scores"]
    for now, move in _trials(game):
        after = game.play(now, move, _sorted)
        for field in [each for each in records if isinstance(getattr(now, each), tuple)]:
            try:
                without = game.play(now._copy(**{field: records[field]}), move, _sorted)
                same = without._copy(**{field: getattr(after, field)}) == after
            except Exception:  # rules may fail in any way on a stand-in that they need
                same = False
            if not same:
                del records[field]
    return records


def order_matters(game: Game[Any]) -> bool:
    """Whether turning the hands round changes anything else, in some games played at random."""

    def outcome(now: Any, move: Move) -> Any:
        after = game.play(now, move, _sorted)
        piles = {at: _sorted(pile) for at, pile in piles_of(after) if at.owner is not None}
        return with_piles(after, piles)

    for now, move in _trials(game):
        if not hasattr(now, "hands"):
            return True
        turned = now.but(hands=tuple(hand[::-1] for hand in now.hands))
        if {*game.moves(turned)} != {*game.moves(now)} or outcome(turned, move) != outcome(
            now, move
        ):
            return True
    return False


def _trials(game: Game[Any]) -> Iterator[tuple[Any, Move]]:
    rng = Random(0)
    for seed in range(_TRIAL_GAMES):
        state = game.deal(seed)
        while not state.over and len(state.history) < _TRIAL_MOVES:
            yield state.position, (move := pick(state.moves(), rng))
            state = state.play(move)


def _sorted(cards: Iterable[Card]) -> Pile:
    return tuple(sorted(cards, key=str))
