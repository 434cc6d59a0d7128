"""What a reader notes while playing, and what a lesson then does with it."""
