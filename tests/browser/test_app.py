"""The page around the notebooks, and the life of its kernel."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import support
from tests.cli.servers import wait_for, write_notebook

COUNTER = """
import ipywidgets
button = ipywidgets.Button(description="0 clicks")
button.on_click(lambda _: setattr(button, "description", "1 click"))
button
"""


def click_the_counter(page):
    page.get_by_role("button", name="0 clicks").click()
    expect(page.get_by_role("button", name="1 click")).to_be_visible()


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_the_home_page_leads_to_a_game_and_back(page, app, axe):
    page.goto(app.url)
    link = page.locator("main a[href*='games/cubic-battle.ipynb']").first
    expect(link).to_be_visible()
    axe(page)
    link.click()
    expect(page).to_have_title("Cubic Battle · cardlab")
    support.turn_to(page.locator(".cl-setup"))
    expect(page.get_by_role("button", name="New game")).to_be_visible()
    page.get_by_role("banner").get_by_role("link", name="cardlab").click()
    expect(page).to_have_url(app.page_url("index.ipynb"))
    expect(link).to_be_visible()


def test_the_page_follows_the_system_theme(page, open_code, axe):
    page.emulate_media(color_scheme="dark")
    open_code(page, COUNTER)
    click_the_counter(page)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    assert background(page) == "rgb(17, 17, 17)"
    axe(page)
    page.emulate_media(color_scheme="light")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "true")
    assert background(page) == "rgb(255, 255, 255)"
    axe(page)


@pytest.mark.parametrize(("window", "least", "most"), [(360, 344, 360), (1920, 1090, 1100)])
def test_the_column_suits_the_window(new_page, open_code, window, least, most):
    page = new_page(viewport={"width": window, "height": 800})
    open_code(page, "from IPython.display import HTML\nHTML('<div id=wide>wide</div>')")
    expect(page.locator("main #wide")).to_be_visible()
    assert least <= page.locator("#wide").bounding_box()["width"] <= most
    assert page.evaluate("document.documentElement.scrollWidth") <= window


# As on a busy machine: the kernel's messages come late, and short timers later still.
BUSY = """{
  const later = setTimeout;
  window.setTimeout = (then, ms, ...rest) => later(then, ms === 100 ? 5000 : ms, ...rest);
  window.WebSocket = class extends WebSocket {
    set onmessage(hear) { super.onmessage = (message) => later(hear, 800, message); }
  };
}"""


def test_widgets_arrive_on_a_busy_machine(page, open_code):
    page.add_init_script(BUSY)
    open_code(page, COUNTER)
    expect(page.get_by_role("main")).to_contain_text(re.compile("0 clicks|Error"))
    assert "model not found" not in page.get_by_role("main").inner_text()
    click_the_counter(page)


def test_mathematics_needs_no_other_host(page, open_code):
    open_code(page, r"from IPython.display import Math; Math(r'\frac{1}{3}')")
    expect(page.locator("math")).to_be_visible()


def test_an_error_in_a_cell_is_shown(page, open_code):
    open_code(page, "raise ValueError('no ' + 'such card')")
    expect(page.get_by_role("main")).to_contain_text("no such card")


def test_a_missing_page_leads_home(page, scratch_app, axe):
    assert page.goto(scratch_app.page_url("nothing.ipynb")).status == 404
    expect(page.get_by_role("heading")).to_have_text("There is no such page")
    expect(page.get_by_role("link", name="Go to the home page")).to_be_visible()
    axe(page)


def test_reloading_and_closing_free_the_kernel(page, scratch_app, open_code):
    others, said = scratch_app.kernels(), scratch_app.output
    open_code(page, COUNTER)
    click_the_counter(page)
    (first,) = scratch_app.kernels() - others

    page.reload()
    click_the_counter(page)
    wait_for(lambda: not first.is_running(), "the reloaded page's kernel to end")
    (second,) = scratch_app.kernels() - others

    page.close()
    wait_for(lambda: not second.is_running(), "the closed page's kernel to end")
    assert scratch_app.output == said


def test_leaving_while_the_page_loads_frees_the_kernel(page, scratch_app, tmp_path):
    others, said = scratch_app.kernels(), scratch_app.output
    gate = tmp_path / "gate"
    write_notebook(
        scratch_app.home / "slow.ipynb",
        f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.02)",
    )
    page.goto(scratch_app.page_url("slow.ipynb"), wait_until="commit")
    expect(page.get_by_role("status")).to_have_text("Shuffling the cards…")
    (kernel,) = scratch_app.kernels() - others
    page.wait_for_function("document.cookie.includes('_xsrf')")  # leave.js has run
    page.goto("about:blank")
    gate.touch()
    wait_for(lambda: not kernel.is_running(), "the kernel to end")
    assert scratch_app.output == said


def test_jupyterlab_opens_the_home_page(page, lab, open_in_lab):
    page.goto(lab.address)
    expect(page.get_by_role("tab", name="index.ipynb")).to_be_visible()
    expect(page.get_by_text("(ipykernel) | Idle")).to_be_visible()
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    expect(page.get_by_title("Extension Manager")).to_have_count(0)


def test_widgets_work_in_jupyterlab(page, open_code_in_lab):
    open_code_in_lab(page, COUNTER)
    click_the_counter(page)


def test_axe_notices_a_violation(page, axe):
    page.set_content("<html lang=en><title>A page</title><main><button></button></main><p>Text")
    axe(page, "p")
    with pytest.raises(AssertionError, match="button-name"):
        axe(page)


def test_an_uncaught_error_is_noticed(browser):
    with browser.new_context() as context:
        problems = support.watch(context)
        with context.expect_event("weberror"):
            context.new_page().set_content("<script>throw new Error('dropped')</script>")
    assert len(problems) == 1
    assert "dropped" in problems[0]


@pytest.mark.parametrize(
    ("url", "outside"),
    [
        ("http://127.0.0.1:8866/voila", False),
        ("ws://localhost:8866/api", False),
        ("blob:http://127.0.0.1:8866/1", False),
        ("https://fonts.invalid/a.css", True),
        ("wss://localhost.invalid/", True),
    ],
)
def test_which_addresses_count_as_outside(url, outside):
    assert bool(support.OUTSIDE.match(url)) == outside
