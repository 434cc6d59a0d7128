"""Worksheets and cards, for paper."""
