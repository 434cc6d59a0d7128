"""The screens on which questions are answered and handed in."""
