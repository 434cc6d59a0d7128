"""Checks for a game that you have written."""
