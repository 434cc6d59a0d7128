"""What a table offers besides the game itself."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, kw_only=True)
class Features:
    """Each is off unless asked for. What is not drawn cannot be used, whatever a browser sends."""

    notes: bool = False  # the rules, the tips and the moves so far
    rules: bool = False  # those alone
    hints: bool = False
    odds: bool = False
    review: bool = False
    play_again: bool = False
    undo: bool = False
    open: bool = False
    # The rest can give hidden cards away, or change what others at the table see.
    setup: bool = False  # New game, and choosing the deal, the options, the seats and the pace
    deal_number: bool = False
    save: bool = False
    sharing: bool = False  # on a page of the app: a link to the deal


# For someone who plays people on other devices.
FAIR_PLAY = Features(notes=True, hints=True, odds=True, review=True, play_again=True)
# For whoever has the only screen.
FREE_PLAY = replace(FAIR_PLAY, undo=True, open=True, setup=True, deal_number=True, save=True)
