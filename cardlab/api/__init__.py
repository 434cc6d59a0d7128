"""What a notebook calls to show a screen.

Each imports its screen when it is called, since most pages need few, and many need no numpy.
"""

from cardlab.api._explorers import (
    experiment,
    order_explorer,
    question_builder,
    sample_space,
    shuffle_test,
    uncover,
)
from cardlab.api._games import make_puzzles, play, print_deck, puzzle, rules, tally, tutorial
from cardlab.api._handling import line_up, recap, send_down, slider, sort_cards, tap
from cardlab.api._questions import (
    ask,
    block,
    check,
    exercises,
    hand_in,
    lesson,
    open_lesson,
    practise,
)
from cardlab.api._teaching import (
    bank,
    class_and_site,
    editor,
    gradebook,
    home,
    marks,
    plans,
    pool,
    set_homework,
    worksheet,
)

__all__ = [
    "ask",
    "bank",
    "block",
    "check",
    "class_and_site",
    "editor",
    "exercises",
    "experiment",
    "gradebook",
    "hand_in",
    "home",
    "lesson",
    "line_up",
    "make_puzzles",
    "marks",
    "open_lesson",
    "order_explorer",
    "plans",
    "play",
    "pool",
    "practise",
    "print_deck",
    "puzzle",
    "question_builder",
    "recap",
    "rules",
    "sample_space",
    "send_down",
    "set_homework",
    "shuffle_test",
    "slider",
    "sort_cards",
    "tally",
    "tap",
    "tutorial",
    "uncover",
    "worksheet",
]
