"""The notebooks that ship with cardlab, apart from the games, as the home page lists them."""

from pathlib import Path

from cardlab.course import COVERS

_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package in a wheel, and beside it in a checkout.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"

# For each course's heading, the title of each of its lessons.
COURSES: dict[str, dict[str, str]] = {}
for _name, _cover in COVERS.items():
    COURSES.setdefault(f"Lessons in {_cover.course}", {})[f"lessons/{_name}"] = _cover.title

# `cardlab publish` leaves these out unless asked, and `cardlab serve` keeps them for the teacher.
TEACHERS_PAGES = {
    "worksheets": "Worksheets and answer keys",
    "pool": "Pool a class’s results",
    "marks": "Mark hand-ins",
}

# For each section, the title of each notebook, by its path without ".ipynb".
SECTIONS = {
    **COURSES,
    "Explore": {
        "cube-deck": "Meet the cube deck, and print one",
        "explore/experiment": "Predict, then deal",
        "explore/question-builder": "Ask your own question",
        "explore/sample-space": "Events, Venn diagrams and trees",
        "explore/orders": "Who beats whom",
    },
    "Make your own": {
        "make/deck": "A deck and an order",
        "make/bot": "A bot",
        "make/game": "A game",
        "make/exercise": "An exercise and a worksheet",
    },
    "For teachers": TEACHERS_PAGES,
}
