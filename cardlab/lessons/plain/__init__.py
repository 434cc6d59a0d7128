"""Lessons written as plain text. `reading` is the way in, and nothing in one is run as code."""
