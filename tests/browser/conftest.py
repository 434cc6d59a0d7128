"""Fixtures for tests that use the real servers in a real browser."""

import os
import uuid
from collections.abc import Callable, Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright

from cardlab.lessons.contents import NOTEBOOKS
from tests.browser import support
from tests.cli.servers import ANY_PORT, CARDLAB, PATIENCE, Server, app_on, write_notebook

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def browser_path() -> str:
    path = support.find_browser()
    if path is None:
        message = (
            "No browser found. Install Chromium, Chrome or Edge, "
            "or set CARDLAB_BROWSER to the path of one."
        )
        if os.environ.get("CI"):
            pytest.fail(message, pytrace=False)
        pytest.skip(message)
    return path


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser(browser_path: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_path, args=support.BROWSER_FLAGS)


@pytest.fixture(scope="session")
def app(browser_path: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """`cardlab`, with no spare kernel. See `app.url` and `app.page_url(notebook)`."""
    with Server(app_on(NOTEBOOKS), tmp_path_factory.mktemp("app")) as server:
        yield server


@pytest.fixture(scope="session")
def lab(browser_path: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """`cardlab lab`, running on a fresh copy of the notebooks."""
    with Server([*CARDLAB, "lab", *ANY_PORT], tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="session")
def scratch_app(browser_path: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """The app, serving whatever notebooks a test writes into `scratch_app.home`."""
    folder = tmp_path_factory.mktemp("scratch")
    with Server(app_on(folder), folder) as server:
        yield server


@pytest.fixture
def new_page(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Make a page with Playwright's context options, such as `has_touch=True`.

    An outside request or an uncaught error in the page fails the test.
    Unless the computer is `shared`, its owner has told it not to ask "Is this you?".
    """
    opened: list[tuple[BrowserContext, list[str]]] = []

    def make(shared: bool = False, **options: Any) -> Page:
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
        context.set_default_timeout(PATIENCE * 1000)
        if not shared:
            context.add_init_script(support.OWN_DEVICE)
        opened.append((context, support.watch(context)))
        return context.new_page()

    yield make
    problems = [problem for _, found in opened for problem in found]
    for context, _ in opened:
        for page in context.pages:
            page.goto("about:blank")  # leave as a visitor would, which frees the kernel
        context.close()
    assert not problems, "\n".join(problems)


@pytest.fixture
def page(new_page: Callable[..., Page]) -> Page:
    return new_page()


@pytest.fixture
def open_code(scratch_app: Server) -> Callable[..., None]:
    """`open_code(page, *cells)` shows some code as the app would."""

    def open_(page: Page, *cells: str) -> None:
        name = f"{uuid.uuid4().hex}.ipynb"
        write_notebook(scratch_app.home / name, *cells)
        page.goto(scratch_app.page_url(name))
        expect(page.locator("#loading")).to_have_count(0)

    return open_


@pytest.fixture
def open_in_lab(lab: Server) -> Iterator[Callable[[Page, str], None]]:
    """`open_in_lab(page, "games/top-that.ipynb")` opens a notebook and runs all its cells."""
    yield lambda page, notebook: support.run_all_in_lab(page, lab, notebook)
    support.end_lab_sessions(lab)


@pytest.fixture
def open_code_in_lab(lab: Server, open_in_lab: Callable[[Page, str], None]) -> Callable[..., None]:
    """`open_code_in_lab(page, *cells)` runs some code in JupyterLab."""

    def open_(page: Page, *cells: str) -> None:
        name = f"{uuid.uuid4().hex}.ipynb"
        write_notebook(support.lab_folder(lab) / name, *cells)
        open_in_lab(page, name)

    return open_


@pytest.fixture
def axe() -> Callable[..., None]:
    """`axe(page)` or `axe(page, ".cl-screen")` asserts that WCAG 2.1 AA is not violated."""
    return support.assert_accessible
