"""Activities in which students play: against bots, or against each other."""
