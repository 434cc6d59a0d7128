"""Fixtures for tests of a static site. The browser's are those of the app's tests."""

import pytest

from tests.browser.conftest import axe, browser, browser_path, new_page, page  # noqa: F401
from tests.static import support

collect_ignore = ["facts.py"]  # a script, which test_agreement.py runs


@pytest.fixture(scope="session")
def static_site(tmp_path_factory):
    """Top That, Triads, the first lesson, play, and the desk's pages. Copy it to change it."""
    with support.published(tmp_path_factory.mktemp("web"), *support.SMALL) as site:
        yield site


@pytest.fixture(scope="session")
def whole_static_site(tmp_path_factory):
    """Every page, the teachers' too."""
    everything = ("--games", "all", "--lessons", "all", "--pages", "all")
    with support.published(tmp_path_factory.mktemp("web"), *everything) as site:
        yield site
