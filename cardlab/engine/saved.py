"""Saved games: JSON that is loaded by replaying its moves."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cardlab.engine import Game, IllegalMove, State
from cardlab.engine.dealer import Dealer
from cardlab.engine.limits import short_enough
from cardlab.engine.registry import game
from cardlab.engine.state import chained
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted

FORMAT = 2  # format 1 has no seats, and is still what a game without any is saved in
LARGEST = 1_000_000  # bytes
_CHOOSE = "Choose a file that cardlab saved."


class BadSave(Refusal):
    """A saved game that cannot be opened. The message says why."""


def dumps(state: State[Any]) -> str:
    """A game so far, as text to keep. It holds every card, so do not show it to a player."""
    return dumps_with_seats(state, None)


def dumps_with_seats(state: State[Any], seats: Sequence[str | None] | None) -> str:
    """Each seat is "person", a bot's name, or None for a bot that is a Python function."""
    if not isinstance(state, State):
        raise TypeError("Only a whole state can be saved, such as game.deal() returns.")
    if state._first()._past is not None:
        raise Refusal("A sampled state was never dealt, so it cannot be saved. Save the real one.")
    rules, deal = state.game, state._deal
    fields = {
        "format": 1 if seats is None else FORMAT,
        "game": rules.name,
        "options": {name: rules.offers[name].save(value) for name, value in rules.options.items()},
        **({} if seats is None else {"seats": list(seats)}),
        "seed": deal.seed,
        "shuffles": [list(map(str, cards)) for cards in deal.made]
        + [[*map(str, cards), *([] if whole else ["..."])] for cards, whole in deal.to_come],
        "moves": [str(turn.move) for turn in state.history],
    }
    if deal.to_come:
        fields["unused_shuffles"] = len(deal.to_come)
    lines = [f' "{name}": {json.dumps(value)}' for name, value in fields.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def loads(text: str | bytes) -> State[Any]:
    """The state that `dumps` saved. Raises BadSave, with the reason, if it cannot be opened."""
    return loads_with_seats(text)[0]


def loads_with_seats(text: str | bytes) -> tuple[State[Any], list[str | None] | None]:
    """A saved game, and who sat where if the file says."""
    saved = _read(text)
    state, seats = _state(saved), saved["seats"] if saved["format"] > 1 else None
    if seats is not None and len(seats) != state.game.players:
        raise BadSave(
            f'This saved game is damaged: "seats" should list {state.game.players}. {_CHOOSE}'
        )
    return state, seats


def _state(saved: dict[str, Any]) -> State[Any]:
    try:
        rules = game(saved["game"], **saved["options"])
        state = _replayed(rules, saved, saved["shuffles"])
    except (ValueError, RecursionError) as reason:
        raise BadSave(f"This saved game cannot be opened. {reason}") from None
    # If the seed explains the shuffles, leave them to it. Then a player who undoes a move and
    # takes another path is not held to a shuffle of other cards.
    with suppress(ValueError):
        if (seeded := _replayed(rules, saved, [])) == state:
            return seeded
    return state


def _replayed(rules: Game[Any], saved: dict[str, Any], shuffles: list[list[str]]) -> State[Any]:
    dealer = Dealer(rules.deck, saved["seed"], shuffles)
    made = len(saved["shuffles"]) - saved.get("unused_shuffles", 0)
    now = opening = rules.replay_start(dealer, made)
    first_deal, steps = dealer.deal, []
    for number, text in enumerate(saved["moves"], 1):
        try:
            if now.player is None:
                raise IllegalMove("The game is over, so there are no more moves.")
            move = rules.replay_read(now, short_enough(text))
        except IllegalMove as rule:
            raise Refusal(f"Move {number}, {quoted(text)}, breaks a rule: {rule}") from None
        now = rules.play(now, move, dealer)
        steps.append((move, now, dealer.deal))
    return chained(rules, opening, first_deal, None, steps)


def _read(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError("Pass the saved game's text: loads(path.read_bytes()).")
    if len(text.encode(errors="replace") if isinstance(text, str) else text) > LARGEST:
        raise BadSave("This file is over 1 MB, far more than any saved game. Choose another file.")
    if not text.strip():
        raise BadSave(f"This file is empty. {_CHOOSE}")
    try:
        # Given bytes, json works out UTF-8 or UTF-16 for itself, and skips a byte-order mark.
        unmarked = text.lstrip("\ufeff") if isinstance(text, str) else text
        saved = json.loads(unmarked, parse_float=_number)
    except json.JSONDecodeError as error:
        raise BadSave(
            f"This file is damaged, or is not a saved game: it stops making sense at line "
            f"{error.lineno}, column {error.colno}. {_CHOOSE}"
        ) from None
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or "format" not in saved:
        raise BadSave(f'This file is not a saved game: it has no "format" number. {_CHOOSE}')
    if type(saved["format"]) is not int or saved["format"] < 1:
        raise BadSave(
            f'This file is damaged, or is not a saved game: "format" should be a whole number '
            f"such as {FORMAT}, with no quotes. {_CHOOSE}"
        )
    if saved["format"] > FORMAT:
        raise BadSave(
            f"This game was saved in format {saved['format']} by a newer cardlab, and this one "
            f"reads up to format {FORMAT}. Upgrade cardlab to open it."
        )
    _check_fields(saved)
    return saved


def _number(text: str) -> float:
    """Some programs rewrite 7 as 7.0, which in JSON is the same number."""
    whole, _, fraction = text.partition(".")
    return int(whole) if set(fraction) == {"0"} else float(text)


def _check_fields(saved: dict[str, Any]) -> None:
    def texts(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)

    shuffles, unused = saved.get("shuffles"), saved.get("unused_shuffles", 0)
    seats = saved.get("seats") if saved["format"] > 1 else []
    sitters = isinstance(seats, list) and all(isinstance(each, str | None) for each in seats)
    for name, fine, kind in (
        ("game", isinstance(saved.get("game"), str), "a game's name"),
        ("options", isinstance(saved.get("options"), dict), "names with their values"),
        ("seats", sitters, "a list of who sits in each seat"),
        ("seed", type(saved.get("seed")) is int, "a whole number"),
        ("shuffles", isinstance(shuffles, list) and all(map(texts, shuffles)), "lists of cards"),
        ("unused_shuffles", type(unused) is int and unused >= 0, "a count"),
        ("moves", texts(saved.get("moves")), "a list of moves as text"),
    ):
        if not fine:
            raise BadSave(f'This saved game is damaged: "{name}" should be {kind}. {_CHOOSE}')
