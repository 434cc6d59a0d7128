"""Who is looking at a table: whose cards it may show them, and what else it offers."""

from dataclasses import dataclass, replace

from cardlab.screens.table.session import Session


class Viewer:
    """One seat's own screen, or with no `seat` a spectator's.

    A `shared` one is for all the people at the table, who pass it round if there are several.
    Its `seat` is then whoever is holding it.
    """

    def __init__(self, seat: int | None = None, *, shared: bool = False) -> None:
        self.seat, self._shared = seat, shared
        self._start = 0

    def plays(self, session: Session) -> list[int]:
        """The seats whose moves are made on this screen. One that a bot took over is not."""
        return [seat for seat in session.people if self._shared or seat == self.seat]

    def sees(self, session: Session) -> int | None:
        """The seat whose cards are shown now. None shows only what everyone can see."""
        if self._shared and len(session.people) == 1:
            return session.people[0]
        if self._shared and session.person_to_choose and not session.has_secrets:
            return session.state.player
        return self.seat

    def covered(self, session: Session) -> bool:
        """Whether the device must be passed on before the next hand is shown."""
        passed_round = session.has_secrets and len(self.plays(session)) > 1
        return passed_round and session.person_to_choose and session.state.player != self.seat

    def follow(self, session: Session) -> None:
        """The session has changed."""
        # Everyone looks at the end of a round or a game, so then nobody is holding the device.
        all_look = session.paused or session.state.over
        if self._shared and (session.starts != self._start or all_look or self.covered(session)):
            self.seat, self._start = None, session.starts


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
    ladder: bool = False  # a choice of opponent, the record against each, and challenges


# For someone who plays people on other devices.
FAIR_PLAY = Features(notes=True, hints=True, odds=True, review=True, play_again=True)
# For whoever has the only screen.
FREE_PLAY = replace(FAIR_PLAY, undo=True, open=True, setup=True, deal_number=True, save=True)
