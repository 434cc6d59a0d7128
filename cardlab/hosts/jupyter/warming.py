"""What a spare kernel does while it waits for a page."""

import gc

# All that a game's page may need is imported here.
# ruff: noqa: F401
import cardlab.api.linked_tutorial
import cardlab.course
import cardlab.hosts.jupyter.notebook
import cardlab.results.packing
import cardlab.screens.explorers.experiment
import cardlab.screens.questions.exercises
import cardlab.screens.questions.handing_in
import cardlab.screens.table.footer
import cardlab.screens.tallies.tallying
from cardlab.engine.registry import built_in, part_of


def warm_up() -> None:
    """Import every game's parts too, and make nothing that a page could see."""
    for game in built_in().values():
        for part in ("layout", "walkthrough", "casual"):
            part_of(game, part)
    # These last as long as the kernel, and searching them for garbage would hold up a click.
    gc.collect()
    gc.freeze()
