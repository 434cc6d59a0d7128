"""Parts of a drawing that are described only once."""

from cardlab.ui.nodes import button, el, fixed, loosened, picture, reused
from cardlab.ui.screen import Screen


class Showing(Screen):
    def __init__(self, node):
        super().__init__()
        self.node = node

    def draw(self):
        return el("div", self.node)


def test_every_screen_that_shares_a_node_describes_it_as_usual_with_its_art():
    def make():
        return el("p.note", "A card ", picture("<g/>"))

    shared, usual = fixed(make()), Showing(make()).describe()
    assert [Showing(shared).describe(), Showing(shared).describe()] == [usual, usual]


def test_a_button_inside_one_still_works():
    clicks = []
    screen = Showing(fixed(el("p", button("Go", lambda: clicks.append(1)))))
    screen.describe()
    screen.describe()
    screen.handle({"turn": 0, "key": "Go", "event": "click"})
    assert clicks == [1]


def test_a_reused_drawing_is_changed_only_in_a_copy_and_may_be_given_nodes():
    line = reused(lambda words: el("p", words))
    assert line("a") is line("a")
    loosened(line("a")).attributes["data-look"] = ""
    assert line("a") == el("p", "a")
    assert line([el("b", "a")]) == el("p", el("b", "a"))
