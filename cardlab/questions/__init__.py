"""Questions with checked answers: setting them, reading what is typed, and scoring it."""
