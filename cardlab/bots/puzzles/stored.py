"""A game's puzzles, kept as deals and moves in puzzles.json, beside its rules."""

import json
import sys
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from cardlab.engine import Game, State, shuffled
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted

FORMAT = 1
LEVELS = ("easy", "medium", "hard")


class Puzzle(NamedTuple):
    level: str
    options: dict[str, Any]
    deal: int
    moves: str  # the play so far, with | between moves
    answers: dict[str, list[str]]  # each legal move's chance of winning and reason, best first
    ways: int  # equally likely ways that the cards could lie
    cards_decide: bool  # whether each of those ways is simply won or lost

    @property
    def best(self) -> str:
        return next(iter(self.answers))

    def chance(self, move: str) -> Fraction:
        return Fraction(self.answers[move][0])

    def state(self, game: Game[Any]) -> State[Any]:
        state = game.with_options(**self.options).deal(self.deal)
        for move in filter(None, self.moves.split("|")):
            state = state.play(move)
        return state


@dataclass(frozen=True, repr=False)
class Puzzles:
    """One game's puzzles, easiest first. `cl.puzzle` shows them, and `save()` keeps them."""

    game: Game[Any]
    puzzles: tuple[Puzzle, ...]

    def of_the_day(self, day: int, level: str = "") -> Puzzle:
        """Each comes round in turn, with the levels mixed. `day` is a date's ordinal."""
        fitting = [each for each in self.puzzles if each.level == level] or self.puzzles
        return shuffled(fitting, Random(self.game.name))[day % len(fitting)]

    def save(self) -> Path:
        """Write puzzles.json beside the game's rules, where `cl.puzzle(name)` finds it."""
        head = json.dumps({"format": FORMAT, "game": self.game.name})
        lines = ",\n".join(json.dumps(each, separators=(",", ":")) for each in self.puzzles)
        path = _file_of(self.game)
        path.write_text(f'{head[:-1]}, "puzzles": [\n{lines}\n]}}\n', encoding="utf-8")
        stored.cache_clear()
        return path

    def __repr__(self) -> str:
        return f"<{counted(len(self.puzzles), 'puzzle')} of {self.game.title}>"


def _file_of(game: Game[Any]) -> Path:
    rules = getattr(sys.modules.get(type(game).__module__), "__file__", None)
    return Path(rules).with_name("puzzles.json") if rules else Path(f"{game.name}-puzzles.json")


@cache
def stored(game: Game[Any]) -> Puzzles | None:
    path = _file_of(game)
    if not path.is_file():
        return None
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT:
            raise Refusal(f"{path.name} was made by a newer cardlab. Upgrade cardlab to open it.")
        found = Puzzles(game, tuple(Puzzle(*each) for each in saved["puzzles"]))
        return found if saved["game"] == game.name else None
    except (json.JSONDecodeError, LookupError, TypeError):
        raise Refusal(f"{path.name} is damaged. Make it again with cl.make_puzzles.") from None
