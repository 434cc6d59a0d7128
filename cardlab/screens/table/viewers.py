"""Who is looking at a table, and so whose cards it may show."""

from cardlab.screens.table.session import Session


class Viewer:
    """By itself, a spectator."""

    def plays(self, session: Session) -> list[int]:
        """The seats whose moves are made on this screen."""
        return []

    def sees(self, session: Session) -> int | None:
        """The seat whose cards are shown now. None shows only what everyone can see."""
        return None

    def covered(self, session: Session) -> bool:
        """Whether the device must be passed on before the next hand is shown."""
        return False

    def lift_cover(self, session: Session) -> None:
        """The player to move has taken the device."""

    def follow(self, session: Session) -> None:
        """The session has changed."""


class OwnDevice(Viewer):
    """One seat's own screen. If a bot takes the seat over, it can only watch that hand."""

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def plays(self, session: Session) -> list[int]:
        return [self.seat] if self.seat in session.people else []

    def sees(self, session: Session) -> int | None:
        return self.seat if self.seat < len(session.seats) else None


class SharedDevice(Viewer):
    """One screen for all the people at the table, who pass it round if there are several."""

    def __init__(self) -> None:
        self._holder: int | None = None
        self._start = 0

    def plays(self, session: Session) -> list[int]:
        return session.people

    def sees(self, session: Session) -> int | None:
        if len(session.people) == 1:
            return session.people[0]
        if session.person_to_choose and not session.has_secrets:
            return session.state.player
        return self._holder

    def covered(self, session: Session) -> bool:
        shared = session.has_secrets and len(session.people) > 1
        return shared and session.person_to_choose and session.state.player != self._holder

    def lift_cover(self, session: Session) -> None:
        self._holder = session.state.player

    def follow(self, session: Session) -> None:
        # Everyone looks at the end of a round or a game, so then nobody is holding the device.
        all_look = session.paused or session.state.over
        if session.starts != self._start or all_look or self.covered(session):
            self._holder, self._start = None, session.starts
