"""Questions with checked answers."""
