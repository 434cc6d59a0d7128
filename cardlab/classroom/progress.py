"""How far a student has got in an activity, as the teacher's grid shows it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from cardlab.questions.attempt import Attempt


class Column(NamedTuple):
    key: str
    label: str  # a few characters, such as "3" or "Q2"
    title: str  # in full
    group: str = ""  # columns that stand together, such as one step's exercises


class GridCell(NamedTuple):
    """A "right" with no wrong tries and no help is right first time. "done" has no right answer."""

    state: Literal["seen", "done", "right", "wrong", "gave up"]
    wrong_tries: int = 0
    helped: bool = False
    words: str = ""
    sign: str = ""  # a character or two, in place of the state's own


class Progress(NamedTuple):
    finished: bool
    words: str
    at: str = ""  # the key of the column that the student is on
    cells: Mapping[str, GridCell] = MappingProxyType({})  # by column, for those that were reached
    waiting: bool = False  # on the teacher or on another player, so not idle
    brief: str = ""  # in place of the words, beside a grid that is wide
    attempts: Mapping[str, Attempt] = MappingProxyType({})  # by column, for exercises
