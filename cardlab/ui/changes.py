"""What has changed between two descriptions. static/changes.js puts them back together."""

from typing import Any

SAME = 0  # in place of a node that is as it was


def changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """`new`, without the nodes, pictures and kept work that `old` has already."""
    art = {name: markup for name, markup in new["art"].items() if name not in old["art"]}
    changed = new | {"root": _changed(old["root"], new["root"]), "art": art}
    if old.get("kept") == new.get("kept"):
        changed.pop("kept", None)
    return changed


def _changed(old: Any, new: Any) -> Any:
    if old == new:
        return SAME
    if isinstance(old, str) or isinstance(new, str) or "children" not in new:
        return new
    before, after = old.get("children", []), new["children"]
    return new | {"children": [*map(_changed, before, after), *after[len(before) :]]}
