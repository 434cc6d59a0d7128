"""Checks for a game that you have written."""

from cardlab.testing._check_game import check_game

__all__ = ["check_game"]
