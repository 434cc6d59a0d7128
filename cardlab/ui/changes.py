"""What has changed between two descriptions. static/changes.js puts them back together."""

from typing import Any

# A number stands for a node that is as it was, and says how many places it has moved along.
SAME = 0


def changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """`new`, without the nodes, pictures and kept work that `old` has already."""
    art = {name: markup for name, markup in new["art"].items() if name not in old["art"]}
    root = SAME if old["root"] == new["root"] else _changed(old["root"], new["root"])
    changed = new | {"root": root, "art": art}
    if old.get("kept") == new.get("kept"):
        changed.pop("kept", None)
    return changed


def _changed(old: Any, new: Any) -> Any:
    if isinstance(old, str) or isinstance(new, str) or "children" not in new:
        return new
    before, after = old.get("children", ()), new["children"]
    if len(after) == 1 and isinstance(after[0], str):
        return new
    count, added = len(before), len(after) - len(before)
    children = []
    for place, child in enumerate(after):
        if place < count and (child is before[place] or child == before[place]):
            children.append(SAME)
        elif added and place >= added and child == before[place - added]:
            children.append(added)  # such as when a card has left a hand
        else:
            children.append(_changed(before[place], child) if place < count else child)
    return new | {"children": children}
