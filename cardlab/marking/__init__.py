"""Hand-ins, marked again from the teacher's notebooks, and the gradebook that comes of them."""

from cardlab.marking._call import marks
from cardlab.marking._page import MarksPage

__all__ = ["MarksPage", "marks"]
