"""Sizes past which a move or a game is refused."""

from cardlab.engine._move import IllegalMove

LONGEST_MOVE = 1_000  # characters
LONGEST_GAME = 10_000  # moves, in a match


def short_enough(text: str) -> str:
    """The text of a move, unless it is too long to be worth reading."""
    if len(text) > LONGEST_MOVE:
        raise IllegalMove(f"A move has at most {LONGEST_MOVE:,} characters, not {len(text):,}.")
    return text
