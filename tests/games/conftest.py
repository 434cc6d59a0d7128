import pytest

from cardlab.games import _registry


@pytest.fixture
def own_registry():
    """Forget whatever games a test registers."""
    before = set(_registry._games)
    yield
    for name in set(_registry._games) - before:
        del _registry._games[name]
