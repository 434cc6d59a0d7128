"""Whole notebooks, run as steps that the teacher paces."""
