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
    page.get_by_role("button", name="Deal 1,000").click()
    expect(page.locator(".cl-lab-so-far")).to_contain_text("of 1,000 deals")
    axe(page, ".cl-screen")
