"""Lessons: reading a file, running it, and its title, steps and locks."""
