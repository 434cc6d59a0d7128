"""The browser tests' fixtures, for the addresses that only a browser reads."""

from tests.browser.conftest import app, browser, browser_path, new_page, page

__all__ = ["app", "browser", "browser_path", "new_page", "page"]

collect_ignore = ["stored"]  # its notebooks are samples
