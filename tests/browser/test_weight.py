"""How many bytes a visit to the app takes, with its headers and its WebSocket."""

from playwright.sync_api import expect

from tests.cli.line import Line

LESSON = "lessons/probability-3-counting.ipynb"  # with formulas, so the heaviest kind of page


def test_a_first_visit_is_under_two_megabytes_and_later_ones_next_to_nothing(browser, app):
    # Not the usual page, since watching its requests turns the browser's cache off.
    with Line(app.port) as line, browser.new_page() as page:

        def visit(notebook, *wanted):
            before = line.bytes
            page.goto(f"{line.url}/voila/render/{notebook}", timeout=60_000)
            for each in (".cl-screen[data-restored]", *wanted):
                expect(page.locator(each).first).to_be_attached()
            page.wait_for_load_state("networkidle")
            page.goto("about:blank")
            return line.bytes - before

        first, again = (visit(LESSON, "math") for _ in range(2))
        game = visit("games/top-that.ipynb#play", ".cl-setup")
    print(first, again, game)
    assert 500_000 < first < 2_000_000
    assert again < 60_000
    assert game < 60_000


def test_mathjax_is_loaded_only_for_a_formula_in_a_stock_widget(page, open_code):
    styles = page.locator("style#MJX-CHTML-styles")
    open_code(page, "from IPython.display import Math\nMath('x^2')")
    expect(page.locator("math")).to_be_visible()
    page.wait_for_load_state("networkidle")
    expect(styles).to_have_count(0)
    open_code(page, "from ipywidgets import HTMLMath\nHTMLMath('$x^2$')")
    expect(page.locator("mjx-container")).to_be_visible()
    expect(styles).to_have_count(1)
