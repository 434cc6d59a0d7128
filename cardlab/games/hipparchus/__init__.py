"""Hipparchus: tricks played from a hand that may never be rearranged."""
