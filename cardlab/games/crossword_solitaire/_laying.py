"""Finds crossword plays quickly, by giving up on a line as soon as no word begins that way.

A square here is one number, so that a step across or down is an addition.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from cardlab.games._spelling import THETA, word_for
from cardlab.games._wordlist import RAREST, VOWELS, WORDS, consonants
from cardlab.games.crossword_solitaire._grid import Square
from cardlab.games.crossword_solitaire.rules import HAND_SIZE

Board: TypeAlias = dict[int, str]
_ACROSS, _DOWN = 1, 1 << 16
_SPELLS = str.maketrans({THETA: "th", **dict.fromkeys(VOWELS)})


class _Gap(NamedTuple):
    square: int
    crossing: tuple[str, str] | None  # the letters on each side, in the other direction
    then: str  # the older letters that follow it in the line
    joined: bool  # whether the line touches the crossword, by this square


def numbered(square: Square) -> int:
    return square[0] * _DOWN + square[1]


@lru_cache(maxsize=1)
def _beginnings(edition: int) -> dict[str, bool]:
    """Every way for a word's consonants to begin, and whether one also ends there."""
    found: dict[str, bool] = {}
    for spelt in {consonants(word) for word in WORDS}:
        cards = spelt.replace("th", THETA, 1)
        if len(set(cards)) == len(cards):
            found |= {
                spelt[:size]: False for size in range(len(spelt)) if spelt[:size] not in found
            }
            found[spelt] = True
    return found


def _is_word(run: str) -> bool:
    word = word_for(run)
    return word is not None and word.size <= RAREST


def _letters(board: Board, square: int, step: int) -> str:
    """The unbroken letters next to a square, going one way."""
    letters = ""
    while (square := square + step) in board:
        letters += board[square]
    return letters


def _lines(board: Board) -> Iterator[tuple[str, list[_Gap]]]:
    """Each line that a turn could fill: the letters before it, and its empty squares."""
    steps = (_ACROSS, _DOWN, -_ACROSS, -_DOWN)
    edge = dict.fromkeys(
        at + step for at in reversed(board) for step in steps if at + step not in board
    )
    tried = set()
    for anchor in edge:
        for step, other in ((_ACROSS, _DOWN), (_DOWN, _ACROSS)):
            start = anchor
            for _ in range(HAND_SIZE):
                before = _letters(board, start, -step)[::-1] if start in edge else ""
                if (start, step) not in tried:
                    tried.add((start, step))
                    gaps, square, joined = [], start, False
                    for _ in range(HAND_SIZE):
                        crossing, then = None, ""
                        if square in edge:
                            joined, then = True, _letters(board, square, step)
                            if square - other in board or square + other in board:
                                crossing = (
                                    _letters(board, square, -other)[::-1],
                                    _letters(board, square, other),
                                )
                        gaps.append(_Gap(square, crossing, then, joined))
                        square += step * (len(then) + 1)
                    yield before, gaps
                start -= step * (len(before) + 1)


def layings(board: Board, hand: str) -> Iterator[Board]:
    """Ways to lay a hand on a crossword that has been started, near the newest cards first."""
    beginnings = _beginnings(WORDS.edition)
    fewest = HAND_SIZE - 1 if len(hand) == HAND_SIZE else len(hand)
    for before, gaps in _lines(board):
        if before.translate(_SPELLS) not in beginnings:
            continue
        begun = [(before, "")]  # the run so far, and the cards of the hand that are in it
        for _, crossing, then, joined in gaps[: len(hand)]:
            letters = [x for x in hand if _is_word(x.join(crossing))] if crossing else hand
            longer = []
            for run, used in begun:
                for letter in letters:
                    if letter not in used:
                        more = run + letter + then
                        ends = beginnings.get(more.translate(_SPELLS))
                        if ends is not None:
                            longer.append((more, used + letter))
                            if ends and joined and len(used) + 1 >= fewest and _is_word(more):
                                yield {
                                    gap.square: x
                                    for gap, x in zip(gaps, used + letter, strict=False)
                                }
            if not (begun := longer):
                break
