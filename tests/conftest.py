"""Settings for every test."""

import pytest
from hypothesis import settings

from cardlab.engine import registry

# The same examples on every run and every machine, however busy it is.
settings.register_profile("cardlab", derandomize=True, deadline=None, database=None)
settings.load_profile("cardlab")


@pytest.fixture
def own_registry():
    """Forget whatever games a test registers."""
    before = set(registry.GAMES)
    yield
    for name in set(registry.GAMES) - before:
        del registry._registered[name]
