"""Writes result codes as release 0.2.0 did, following docs/reference/formats.md."""

from fractions import Fraction
from itertools import count

from cardlab.results.migrations.result_codes import ALPHABET, Entry, grouped, mark_of
from cardlab.screens.explorers.asked import ask

_students = count(1)


def fixed(number, width):
    return "".join(ALPHABET[number // 23**power % 23] for power in reversed(range(width)))


def with_check(start):
    value = sum(ALPHABET.index(each) * 23**power for power, each in enumerate(start[::-1], 3))
    return start + fixed(-value % 12_163, 3)


def varying(number):
    if number < 15:
        return ALPHABET[number]
    more, digit = divmod(number - 15, 8)
    return ALPHABET[15 + digit] + varying(more)


def write_code(entry, question):
    def label(text):
        if text in question.labels:
            return [question.labels.index(text) + 1]
        return [0, len(text.encode()), *text.encode()]

    counts, prediction, pick = entry.result
    top, bottom = Fraction(prediction or 0).as_integer_ratio()
    if question.kind == "number":
        top = 2 * top if top >= 0 else -2 * top - 1
    numbers = [entry.restarts, top, bottom]
    if question.kind == "event":
        numbers += [counts.get("yes", 0), counts.get("no", 0)]
    else:
        numbers += [*label(pick) * (question.kind == "category"), len(counts)]
        numbers += [each for text, times in counts.items() for each in (*label(text), times)]
    body = "".join(map(varying, numbers))
    start = f"X{fixed(len(body) + 14, 2)}{mark_of(question)}{fixed(entry.student, 5)}"
    return grouped(with_check(start + body))


def code_of(visitor):
    """For the deals on this visitor's screen. Each visitor is one student."""
    screen, student = visitor.screen, vars(visitor).setdefault("student", next(_students))
    question = ask(screen.question, screen.given).fingerprint
    return write_code(Entry(student, screen.restarts, screen.result()), question)
