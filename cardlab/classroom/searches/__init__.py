"""A class's slow thinking: bots' moves, the odds, hints and reviews."""

from cardlab.classroom.searches.queue import Searches

__all__ = ["Searches"]
