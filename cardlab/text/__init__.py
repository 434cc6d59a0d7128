"""Refusals, wording, numbers, ids, Markdown and maths."""
