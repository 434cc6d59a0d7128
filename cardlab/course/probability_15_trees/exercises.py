"""Tree diagrams, with and without putting back."""

from cardlab.course.bank import mixed

EXERCISES = mixed(
    [
        "driving-tests",
        "counter-put-back",
        "two-sweets",
        "rain-and-the-bus",
        "two-sets-of-tennis",
        "socks-in-a-drawer",
        "n-sweets",
    ]
)
