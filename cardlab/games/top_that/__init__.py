"""Top That: keep beating the last card, or draw until you can."""
