"""Written answers, polls and handing in."""
