"""A plain lesson as one screen, and the page that opens one from a link or a file."""
