"""What a spare kernel does while it waits for a page."""

import gc

import cardlab
from cardlab.engine.registry import built_in, part_of
from cardlab.hosts.jupyter import notebook  # noqa: F401


def warm_up() -> None:
    """Import all that a game's page may need, and make nothing that a page could see."""
    for name in ("tutorial", "play", "rules", "experiment", "exercises", "hand_in", "P"):
        getattr(cardlab, name)
    for game in built_in().values():
        for part in ("layout", "walkthrough", "casual"):
            part_of(game, part)
    # These last as long as the kernel, and searching them for garbage would hold up a click.
    gc.collect()
    gc.freeze()
