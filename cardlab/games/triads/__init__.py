"""Triads: rock, paper, scissors for three, with a hand that runs down."""
