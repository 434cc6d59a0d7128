"""Students open tables and invite each other.

The record "open H" has who is `seated` at host H's table, the host first, and who is `invited`.
"""

import random
from functools import partial

from cardlab.classroom.games.seating import Seating
from cardlab.results.store import Json
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Child, Node, button, el

_MOST_LISTED = 40


class Lobby:
    def __init__(self, activity: Seating) -> None:
        self._activity = activity
        self._told: list[int] = []  # who was free when the hosts' pages were last drawn
        self._sought: dict[int, str] = {}  # part of a name, by the host who typed it

    def _tables(self) -> dict[int, Json]:
        """Without anyone who has been removed from the class."""
        activity, tables = self._activity, {}
        for key, table in activity.records.items():
            if key.startswith("open ") and activity.is_in(table["seated"][0]):
                tables[table["seated"][0]] = {
                    part: list(filter(activity.is_in, students)) for part, students in table.items()
                }
        return tables

    def _host_of(self, student: int) -> int | None:
        return next((host for host, t in self._tables().items() if student in t["seated"]), None)

    def _free(self) -> list[int]:
        """A host who is alone may be invited too, or two friends could shut each other out."""
        taken = {s for t in self._tables().values() if len(t["seated"]) > 1 for s in t["seated"]}
        return [student for student in self._activity.unseated() if student not in taken]

    def tell_hosts(self) -> None:
        if (free := self._free()) != self._told:
            self._told = free
            self._activity.room.behind.update(self._tables())

    # Changes. Each is checked again, since another student may have got there first.

    def _set(self, host: int, table: Json | None) -> None:
        for each in filter(None, (self._tables().get(host), table)):
            self._activity.room.behind.update(each["seated"], each["invited"])
        self._activity.record(f"open {host}", table)
        self._activity.notice(host)

    def clear(self) -> None:
        for host in self._tables():
            self._set(host, None)

    def _open(self, host: int) -> None:
        if self._host_of(host) is None and not self._activity.table_of(host):
            self._set(host, {"seated": [host], "invited": []})

    def _invite(self, host: int, guest: int, invited: bool = True) -> None:
        if invited and guest not in self._free():
            raise Refusal("They are not free now. Invite someone else.")
        if table := self._tables().get(host):
            others = [each for each in table["invited"] if each != guest]
            self._set(host, table | {"invited": others + [guest] * invited})

    def _join(self, host: int, guest: int) -> None:
        if guest not in self._tables().get(host, {}).get("invited", ()):
            raise Refusal("That table has started or closed. Join another, or open your own.")
        self._leave(guest)
        self._decline_all(guest)
        table = self._tables()[host]
        self._set(host, table | {"seated": [*table["seated"], guest]})
        if len(table["seated"]) + 1 == self._activity.game.players:
            self._start(host)

    def _decline_all(self, guest: int) -> None:
        for host, table in self._tables().items():
            if guest in table["invited"]:
                self._invite(host, guest, False)

    def _leave(self, student: int) -> None:
        if (host := self._host_of(student)) is not None:
            table = self._tables()[host]
            others = [each for each in table["seated"] if each != student]
            self._set(host, None if host == student else table | {"seated": others})

    def _start(self, host: int) -> None:
        if table := self._tables().get(host):
            activity, players = self._activity, self._activity.game.players
            self._set(host, None)
            self._decline_all(host)
            shuffler = random.Random(activity.seed("seats", activity.records.get("deals", 0)))
            seats = [*table["seated"], *[None] * players][:players]
            activity.seat(shuffler.sample(seats, players))

    # What a student sees.

    def draw(self, student: int) -> Node:
        game, tables, host = self._activity.game, self._tables(), self._host_of(student)
        if host is None:
            body: Child = [
                el("p", f"A table has {game.players} seats. Open one, or wait to be invited."),
                button("Open a table", partial(self._open, student), main=True),
            ]
        else:
            body = self._waiting_table(student, host, tables[host])
        invitations = [
            self._invitation(other, student)
            for other, table in tables.items()
            if student in table["invited"]
        ]
        return el(
            ".cl-tables-lobby",
            el("h2", game.title),
            el("div", invitations, aria_live="polite", key="invitations"),
            body,
        )

    def _invitation(self, host: int, guest: int) -> Node:
        name = self._activity.room.students[host]
        return el(
            ".cl-tables-note.cl-tables-invitation",
            el("p", el("b", name), " invites you to play."),
            button(f"Join {name}", partial(self._join, host, guest), main=True, key=f"join {host}"),
            button("No, thanks", partial(self._invite, host, guest, False), key=f"decline {host}"),
            key=f"invitation {host}",
        )

    def _waiting_table(self, student: int, host: int, table: Json) -> Child:
        names, leave = self._activity.room.students, partial(self._leave, student)
        empty = self._activity.game.players - len(table["seated"])
        seated = el(
            "p",
            f"At this table: {listed([names[each] for each in table['seated']])}. ",
            f"It starts when {counted(empty, 'more seat')} {'is' if empty == 1 else 'are'} filled.",
            role="status",
        )
        if student != host:
            return seated, button("Leave the table", leave)
        start = button(f"Start with {counted(empty, 'bot')}", partial(self._start, host))
        buttons = el(".cl-tables-note", start, button("Close the table", leave))
        return seated, self._guests(host, table["invited"]), buttons

    def _guests(self, host: int, invited: list[int]) -> Child:
        names, sought = self._activity.room.students, self._sought.get(host, "")
        free = sorted({*self._free(), *invited} - {host}, key=lambda each: names[each].casefold())
        if not free:
            return el("p", "Nobody else is free yet. Their names will appear here.")
        seek = partial(self._sought.__setitem__, host)
        box = el("input", type="search", value=sought, maxlength=40, key="seek", on_input=seek)
        found = [each for each in free if sought.strip().casefold() in names[each].casefold()]
        guests = [
            button(
                names[guest],
                partial(self._invite, host, guest, guest not in invited),
                key=f"{'uninvite' if guest in invited else 'invite'} {guest}",
                aria_label=f"Invite {names[guest]}",
                aria_pressed=guest in invited,
            )
            for guest in found[:_MOST_LISTED]
        ]
        return [
            el("h3", "Tap a name to invite them"),
            (len(free) > _MOST_LISTED or bool(sought)) and el("label", "Find a name ", box),
            el(".cl-tables-guests", guests, key="guests"),
            bool(invited) and el("p", f"Invited: {listed([names[each] for each in invited])}."),
        ]
