"""Every lesson's tallies, by name. Each is written in its lesson's `__init__.py`."""

from cardlab.course import LESSONS, module_of
from cardlab.screens.tallies.tally import Tally

globals().update(
    (name, each)
    for lesson in LESSONS
    for name, each in vars(module_of(lesson)).items()
    if isinstance(each, Tally)
)
