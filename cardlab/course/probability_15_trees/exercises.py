"""Tree diagrams, with and without putting back."""

from cardlab.course.bank import mixed

EXERCISES = mixed(
    ["counter-put-back", "two-stalls", "two-sweets", "rain-and-the-bus", "socks-in-a-drawer"]
)
