"""A class's slow thinking: bots' moves, the odds, hints and reviews."""
