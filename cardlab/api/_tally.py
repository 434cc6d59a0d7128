"""`cl.tally`: what the reader's games have shown."""

from functools import partial
from typing import Any

from cardlab.lessons.hosting import show
from cardlab.screens.tallies.report import TallyReport
from cardlab.screens.tallies.tally import Tally


def tally(counted: Tally, *, luck: bool = False) -> Any:
    """The counts from this page's `cl.play(..., tally=counted)`, with their shares or their mean.

    With `luck`, a tally of two rows also says how far apart luck alone can put their shares.
    In a live class, the whole room's counts are shown too.
    """
    if not isinstance(counted, Tally):
        raise TypeError("Give the cl.Tally that this page gave to cl.play(..., tally=).")
    make = partial(TallyReport, counted, luck)
    return show(make, kind="tally", title=counted.title, follows=counted._id)
