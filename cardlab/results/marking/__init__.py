"""Hand-ins, marked again from the teacher's lessons."""
