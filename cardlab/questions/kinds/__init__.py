"""A module for each kind of answer: how it is read, marked, typed or tapped, and printed."""
