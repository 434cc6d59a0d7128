"""Things that a student handles: outcomes to tap, cards to sort, deals to send down a tree."""
