"""The table that any game is played at."""
