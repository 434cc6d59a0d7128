"""The experiment and the question builder, as pages of the app."""

from playwright.sync_api import expect


def test_an_experiment_from_prediction_to_answer(page, app, axe):
    page.goto(app.page_url("explore/experiment.ipynb"))
    box = page.get_by_label("First, predict")
    box.fill("1 in 4")
    box.press("Enter")
    expect(page.get_by_role("button", name="Deal 1", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".cl-lab .cl-card")).to_have_count(4)
    expect(page.locator("[data-revealed]")).to_have_count(0)
    page.get_by_role("button", name="Deal 100,000").click()
    expect(page.locator("[data-revealed] .cl-lab-exact")).to_contain_text("163/975")
    axe(page, ".cl-screen")


def test_a_question_built_from_menus(page, app, axe):
    page.goto(app.page_url("explore/question-builder.ipynb"))
    page.get_by_label("Deck", exact=True).select_option("dice")
    expect(page.locator(".cl-lab-exact")).to_contain_text("11/36")
    page.get_by_label("Event: what to look at").select_option(label="the total of the numbers")
    expect(page.get_by_label("Event: value")).to_have_value("7")
    expect(page.locator(".cl-lab-exact")).to_contain_text("7/12")
    page.get_by_role("button", name="Roll 1,000").click()
    expect(page.locator(".cl-lab-so-far")).to_contain_text("of 1,000 rolls")
    axe(page, ".cl-screen")


STAGES = """
import cardlab as cl
ill = cl.chance(0.1).named("ill")
positive = cl.where(ill, cl.chance(0.9), cl.chance(0.2)).named("positive")
cl.tree(ill, positive, given=positive, noun="people")
"""


def test_a_tree_a_grid_and_a_wait_fit_a_phone(new_page, open_code, axe):
    page = new_page(viewport={"width": 360, "height": 740})
    open_code(
        page,
        STAGES,
        "cl.repeat(2, lambda m: m + cl.roll(cl.die([1, -1])), until=lambda m: m in (0, 5))",
        "a, b = cl.random_cards(cl.DIE, 2)\ncl.sample_space(a + b == 7, a > 4)",
        "cl.experiment(cl.tries_until(cl.roll(cl.DIE) == 6))",
    )
    expect(page.get_by_text("Of 100 people, expect 27 with “positive”.")).to_be_visible()
    expect(page.get_by_text("P(A) = 6/36")).to_be_visible()
    page.get_by_label("First, predict").fill("3")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Run 100,000").click()
    expect(page.locator("[data-revealed]")).to_contain_text("W = 1 + 5/6 × W")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    axe(page)
