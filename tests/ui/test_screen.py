"""What every screen does, whatever it shows."""

import pytest

from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import button, el, picture
from cardlab.ui.screen import Screen
from tests.screens.support import Visitor


class Counter(Screen):
    count = 0

    def add(self):
        self.count += 1
        self.turn += 1

    def draw(self):
        return el(
            "div",
            el("p.count", self.count),
            button("Add", self.add),
            button("Break", lambda: 1 / 0),
            [picture("<g/>"), picture("<g/>")],
        )


def test_a_message_that_arrives_twice_counts_once():
    visitor = Visitor(Counter())
    message = visitor.message(visitor.find("Add"), "click")
    for _ in range(2):
        visitor.screen.handle(message)
        visitor.look()
    assert visitor.text("count") == "1"


@pytest.mark.parametrize(
    "message",
    [None, "Add", [], {}, {"turn": 0, "key": "add", "event": "click"}, {"turn": 0, "key": "Add"}],
)
def test_only_what_was_offered_is_done(message):
    visitor = Visitor(Counter())
    visitor.screen.handle(message)
    visitor.look()
    assert (visitor.text("count"), visitor.text("cl-problem")) == ("0", "")


def test_an_error_in_an_action_is_shown_until_the_next_one():
    visitor = Visitor(Counter())
    visitor.click("Break")
    assert "ZeroDivisionError" in visitor.text("cl-problem")
    visitor.click("Add")
    assert (visitor.text("count"), visitor.text("cl-problem")) == ("1", "")


class Form(Screen):
    def refuse(self, *given):
        raise Refusal("Type a number.")

    def draw(self):
        field = el("label", el("input", key="box", on_change=self.refuse))
        return el(
            "div",
            el(".top", el("p", field), button("Bug", lambda: int("x"))),
            el("form.middle", el("input"), key="form", on_submit=self.refuse),
            el(".bottom", button("Refuse", self.refuse)),
        )


@pytest.mark.parametrize(
    ("event", "part"), [("change", "top"), ("submit", "middle"), ("click", "bottom")]
)
def test_a_refusal_is_shown_beside_its_control_and_is_not_logged(event, part, caplog):
    visitor = Visitor(Form())
    visitor.send(visitor.offering(event)[-1], event)
    assert visitor.text("cl-problem") == "Type a number."
    assert "Type a number." in visitor.text(part)
    assert not caplog.records


def test_a_value_error_that_is_a_bug_is_logged_and_not_given_as_advice(caplog):
    visitor = Visitor(Form())
    visitor.click("Bug")
    assert visitor.text("cl-problem").startswith("Something went wrong")
    assert "Traceback" in caplog.text
    assert 'int("x")' in caplog.text


def test_an_error_in_drawing_is_shown():
    class Broken(Screen):
        def draw(self):
            raise KeyError("pile")

    assert "KeyError: 'pile'" in Visitor(Broken()).text("cl-problem")


def test_a_picture_is_sent_once():
    assert list(Visitor(Counter()).description["art"].values()) == ["<g/>"]


def test_text_stays_text_in_html():
    html = el("p", "<b>&", title='"><i>')._repr_html_()
    assert html == '<p title="&quot;&gt;&lt;i&gt;">&lt;b&gt;&amp;</p>'
