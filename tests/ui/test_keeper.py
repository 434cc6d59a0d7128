"""What a host does to keep a screen's work, with no browser."""

import pytest

from cardlab.ui.changes import changes
from cardlab.ui.keeper import Keeper
from cardlab.ui.nodes import el
from cardlab.ui.screen import Screen


class Counter(Screen):
    count = 0

    def draw(self):
        return el("button", "Add", key="add", on_click=self.add)

    def add(self):
        self.count += 1

    def keep(self):
        return self.count or None

    def restore(self, kept):
        self.count = int(kept)


def click(keeper, **more):
    keeper.handle({"turn": keeper.describe()["turn"], "key": "add", "event": "click"} | more)
    return keeper.describe()


def restore(keeper, text):
    keeper.handle({"restore": text, "request": 0.5})
    return keeper.describe()


def test_work_is_sent_only_when_it_changes():
    keeper = Keeper(Counter(), "counter")
    first, second = click(keeper), click(keeper)
    assert changes(first, second)["kept"] == "2"
    assert "kept" not in changes(second, keeper.describe())


def test_a_late_click_and_a_repeated_request_change_nothing():
    keeper = Keeper(Counter(), "counter")
    assert restore(keeper, "5")["work"]["answered"] == 0.5
    assert click(keeper, turn=0)["kept"] == "5"
    click(keeper)
    assert restore(keeper, "5")["kept"] == "6"


@pytest.mark.parametrize("text", ["{", "[]", '"five"', 7, None, "[" * 100_000], ids=range(6))
def test_damaged_work_starts_afresh_and_says_so(text):
    keeper = Keeper(Counter(), "counter")
    answer = restore(keeper, text)
    assert answer["work"]["answered"] == 0.5
    assert "starts afresh" in str(answer["root"])
    assert click(keeper)["kept"] == "1"


def test_a_screen_that_cannot_keep_still_works(monkeypatch):
    monkeypatch.setattr(Counter, "keep", lambda self: object())
    screen = Counter()
    assert click(Keeper(screen, "counter"))["work"]["failed"]
    assert screen.count == 1
