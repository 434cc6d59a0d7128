"""A pytest plugin: in Markdown, the fence that closes a code block also ends its doctest."""

import re

import pytest

_FROM_FENCE = re.compile(r"^```.*", re.MULTILINE | re.DOTALL)


def pytest_itemcollected(item: pytest.Item) -> None:
    if isinstance(item, pytest.DoctestItem) and item.path.suffix == ".md":
        for example in item.dtest.examples:
            example.want = _FROM_FENCE.sub("", example.want)
            if example.exc_msg:
                example.exc_msg = _FROM_FENCE.sub("", example.exc_msg)
