"""Positions with one best move: solving them exactly, finding them and storing them."""
