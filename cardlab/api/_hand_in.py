"""`cl.hand_in`: the end of a lesson."""

from functools import partial
from typing import Any

from cardlab.lessons.hosting import show
from cardlab.results.packing import Gathering
from cardlab.screens.questions.handing_in import HandingIn


def hand_in() -> Any:
    """End a lesson. The student gives a name, and gets a file or a code for `marks`.

    It holds their work on the page's exercises, experiments, written answers and polls.
    The app adds it to a lesson that lacks it.
    """
    return show(partial(HandingIn, Gathering()), kind="hand_in")
