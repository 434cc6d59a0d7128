"""Of What's Left: get rid of nearly all your cards, but let someone else go out."""
