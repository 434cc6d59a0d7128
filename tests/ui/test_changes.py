"""After a click, only what changed is sent."""

import json

import cardlab as cl
from cardlab.screens.table.table import Table
from cardlab.ui.changes import SAME, changes
from tests.screens.support import Visitor


def restored(old, node):
    if node == SAME:
        return old
    if isinstance(node, str) or "children" not in node:
        return node
    before = old.get("children", []) if isinstance(old, dict) else []
    before = dict(enumerate(before))
    children = [
        before[n - child] if isinstance(child, int) else restored(before.get(n), child)
        for n, child in enumerate(node["children"])
    ]
    return node | {"children": children}


def test_the_changes_give_back_each_description_of_a_game_in_a_fraction_of_the_size():
    visitor = Visitor(Table(cl.game("hipparchus").deal(3), ["random", "random"]))
    last, art, whole, sent = visitor.description, dict(visitor.description["art"]), 0, 0
    while visitor.wait():
        now = visitor.description
        change = changes(last, now)
        art |= change["art"]
        assert restored(last["root"], change["root"]) == now["root"]
        assert now["art"].items() <= art.items()
        last, whole, sent = now, whole + len(json.dumps(now)), sent + len(json.dumps(change))
    assert sent < whole / 2
