"""Which browser holds each student's place, and the two ways to get a place back."""

import math
import re
import secrets
import time
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address

from cardlab.results.class_file import new_code
from cardlab.results.store import Lock, Store
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted

CODE_LETTERS = 8
GUESSES = 5  # at one place's code, from anywhere, before a wait
WRONG_CLASS_CODES_A_MINUTE = 120  # from everyone together
WAIT_SECONDS = 5 * 60
REQUEST_SECONDS = 10 * 60
REQUESTS_FOR_A_PLACE = 3
MOST_REQUESTS = 60
_DOUBLE_CLICK_SECONDS = 0.7
_MOST_AT_ONE_DEVICE = 6  # with more, the address is a router's


@dataclass(eq=False)
class Request:
    """A browser that is asking the teacher for a place."""

    token: str
    student: int
    number: int  # on the student's screen and on the teacher's
    made: float
    refused: bool = False


class Places:
    def __init__(
        self,
        store: Store,
        students: Callable[[], Mapping[int, str]],
        later: Callable[[float, Callable[[], None]], None],
    ) -> None:
        self._store, self._students, self._later = store, students, later
        self._requests: dict[str, Request] = {}  # by token
        self._addresses: dict[int, str] = {}  # never stored
        self._wrong_class_codes: deque[float] = deque(maxlen=WRONG_CLASS_CODES_A_MINUTE)
        self._approved = -math.inf
        self.panels: dict[int, str] = {}  # what is open under each student's name
        self.moved: set[int | str] = set()  # students and tokens whose pages must be seated again

    def read(self) -> None:
        self._sharers: dict[int, set[int]] = defaultdict(set)
        for student, other in self._store.browser_sharers():
            self._sharers[student].add(other)

    def is_the_class_code(self, typed: str) -> bool:
        wrong, now = self._wrong_class_codes, time.monotonic()
        if len(wrong) == wrong.maxlen and now - wrong[0] < 60:
            raise Refusal("Too many wrong class codes have been tried. Wait a minute.")
        if _letters_of(typed) == self._store.code:
            return True
        wrong.append(now)
        return False

    def changed(self, student: int, token: str | None) -> None:
        """A place has gone to this browser, or to none."""
        self.moved.add(student)
        if token is not None:
            self.withdraw(token)
            if self._store.departure(token):
                self.read()

    def _hand_over(self, student: int, token: str | None, why: str) -> None:
        self._store.hand_over(student, token, why)
        self.panels.pop(student, None)
        self.changed(student, token)

    def leave(self, student: int) -> None:
        self._hand_over(student, None, "left")

    def show(self, student: int, panel: str) -> None:
        self.panels[student] = panel
        if panel == "code" and not self.code_of(student):
            self.renew_code(student)

    # With a personal code.

    def code_of(self, student: int) -> str:
        code = self._store.lock(student).code
        return f"{code[:4]} {code[4:]}".strip()

    def renew_code(self, student: int) -> None:
        self._store.set_lock(student, Lock(new_code(CODE_LETTERS)))

    def enter_with_code(self, student: int, token: str, typed: str) -> None:
        """Wrong guesses count against the place, so no reload or restart gives any more."""
        store, now, guess = self._store, time.time(), _letters_of(typed)
        if len(guess) != CODE_LETTERS:
            raise Refusal(f"A personal code has {CODE_LETTERS} letters. It is not the class code.")
        code, wrong, last = store.lock(student)
        if not 0 <= now - last < WAIT_SECONDS:
            wrong = 0
        if wrong >= GUESSES:
            wait = counted(math.ceil((last + WAIT_SECONDS - now) / 60), "minute")
            raise Refusal(f"That is too many wrong codes. Wait {wait}, or ask your teacher.")
        if not secrets.compare_digest(guess.encode(errors="replace"), code.encode()):
            store.set_lock(student, Lock(code, wrong + 1, now))
            raise Refusal("That is not the code for this nickname. Try again, or ask your teacher.")
        store.set_lock(student, Lock(code))
        self._hand_over(student, token, "code")

    # With the teacher's approval.

    def _current(self) -> dict[str, Request]:
        since = time.monotonic() - REQUEST_SECONDS
        self._requests = {
            token: request
            for token, request in self._requests.items()
            if request.made > since and request.student in self._students()
        }
        return self._requests

    def request_of(self, token: str) -> Request | None:
        return self._current().get(token)

    def waiting(self) -> list[Request]:
        return [request for request in self._current().values() if not request.refused]

    def ask(self, student: int, token: str) -> None:
        others = [request for request in self.waiting() if request.token != token]
        rivals = sum(request.student == student for request in others)
        if rivals >= REQUESTS_FOR_A_PLACE or len(others) >= MOST_REQUESTS:
            raise Refusal("Too many are asking already. Tell your teacher, and then try again.")
        taken = {request.number for request in others}
        number = secrets.choice([n for n in range(100, 1000) if n not in taken])
        self._requests[token] = Request(token, student, number, time.monotonic())
        self._later(REQUEST_SECONDS + 1, partial(self.moved.add, token))

    def withdraw(self, token: str) -> None:
        self._requests.pop(token, None)
        self.moved.add(token)

    def approve(self, request: Request) -> None:
        """The personal code goes too, or whoever had learnt it could take the place again."""
        # The next request moves up under the pointer, and a double click must not let it in too.
        now = time.monotonic()
        if request in self.waiting() and now - self._approved > _DOUBLE_CLICK_SECONDS:
            self._approved = now
            self._store.set_lock(request.student, Lock(""))
            self._hand_over(request.student, request.token, "teacher")
            self.refuse(*(each for each in self.waiting() if each.student == request.student))

    def refuse(self, *requests: Request) -> None:
        for request in requests:
            request.refused = True
            self.moved.add(request.token)

    # One person with two nicknames.

    def seen_at(self, student: int, address: str) -> None:
        if address and not ip_address(address).is_loopback:
            self._addresses[student] = address

    def sharing_with(self, student: int) -> set[int]:
        """The nicknames, removed or not, that seem to have used this one's browser or device."""
        return {other for group in self._groups() if student in group for other in group}

    def _groups(self) -> list[set[int]]:
        at = defaultdict(set)
        for student, address in self._addresses.items():
            at[address].add(student)
        groups = [group for group in at.values() if 1 < len(group) <= _MOST_AT_ONE_DEVICE]
        return groups + [{student, *others} for student, others in self._sharers.items()]

    def doubles(self) -> list[list[int]]:
        """Groups of students who seem to have used one browser or one device."""
        found = {frozenset(group & self._students().keys()) for group in self._groups()}
        return sorted(sorted(g) for g in found if len(g) > 1 and not any(g < h for h in found))


def _letters_of(typed: str) -> str:
    """A code, however it was spaced or capitalised."""
    return re.sub(r"[\s-]", "", typed).upper()
