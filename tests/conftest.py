"""Settings for every test."""

import os
import tempfile

import nbval.kernel
import pytest
from hypothesis import settings
from jupyter_client import KernelManager

from cardlab.engine import registry
from cardlab.hosts.jupyter.server import kernel_sockets

# The same examples on every run and every machine, however busy it is.
settings.register_profile("cardlab", derandomize=True, deadline=None, database=None)
settings.load_profile("cardlab")


def pytest_configure(config):
    """Keep the notebooks' kernels off ports, which other tests may take first."""
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["CARDLAB_DATA"] = folder.name  # no test may open the user's own classes
    nbval.kernel.KernelManager = lambda **options: KernelManager(
        **options, **kernel_sockets(folder.name)
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make test` has one journey through each host, and leaves the other browser tests to CI."""
    for item in items:
        in_a_browser = "browser_path" in getattr(item, "fixturenames", ())
        if in_a_browser and not item.get_closest_marker("journey"):
            item.add_marker("slow")


def _forgetting_games():
    before = set(registry.GAMES)
    yield
    for name in set(registry.GAMES) - before:
        del registry._registered[name]


@pytest.fixture
def own_registry():
    """Forget whatever games a test registers."""
    yield from _forgetting_games()


@pytest.fixture(autouse=True, scope="module")
def _no_games_left_behind():
    """Reading a notebook may register one, and files run in no fixed order."""
    yield from _forgetting_games()
