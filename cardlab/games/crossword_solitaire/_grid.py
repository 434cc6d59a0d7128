"""The geometry of a crossword: squares, lines and runs."""

from collections.abc import Collection, Iterator, Mapping
from typing import TypeAlias

Square: TypeAlias = tuple[int, int]  # row, column
Grid: TypeAlias = Mapping[Square, str]  # the letter on each square that has one

ACROSS, DOWN = (0, 1), (1, 0)


def moved(square: Square, way: Square, steps: int = 1) -> Square:
    return square[0] + way[0] * steps, square[1] + way[1] * steps


def neighbours(square: Square) -> list[Square]:
    return [moved(square, way, steps) for way in (ACROSS, DOWN) for steps in (-1, 1)]


def run_through(grid: Grid, square: Square, way: Square) -> tuple[Square, ...]:
    """The unbroken line of cards that a square is part of."""
    while moved(square, way, -1) in grid:
        square = moved(square, way, -1)
    run = []
    while square in grid:
        run.append(square)
        square = moved(square, way)
    return tuple(run)


def runs(grid: Grid, squares: Collection[Square]) -> list[str]:
    """The letters of each run of two or more cards that includes any of these squares."""
    found = dict.fromkeys(run_through(grid, at, way) for at in squares for way in (ACROSS, DOWN))
    return ["".join(grid[square] for square in run) for run in found if len(run) > 1]


def openings(grid: Grid, count: int) -> list[tuple[Square, ...]]:
    """Each way to fill this many squares in one line, with no gap, touching the grid."""
    if not grid:
        return [tuple(moved((0, 0), ACROSS, steps) for steps in range(count))]
    found: set[tuple[Square, ...]] = set()
    for edge in {near for square in grid for near in neighbours(square) if near not in grid}:
        for way in (ACROSS, DOWN):
            before = _empty_squares(grid, edge, way, -1, count - 1)
            line = sorted([*before, edge, *_empty_squares(grid, edge, way, 1, count - 1)])
            found.update(tuple(line[first : first + count]) for first in range(count))
    return sorted(found)


def _empty_squares(grid: Grid, at: Square, way: Square, step: int, count: int) -> Iterator[Square]:
    while count:
        at = moved(at, way, step)
        if at not in grid:
            count -= 1
            yield at
