"""Screens for exploring probability and orders."""
