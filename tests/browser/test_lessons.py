"""Each lesson as an app page: predictions uncover it, formulas draw, and an exercise is marked."""

import re
from math import ceil

import pytest
from playwright.sync_api import expect

from cardlab.course import LESSONS, exercises_of, title_of
from tests.browser.fitting import SMALL_PHONE
from tests.browser.support import turn_to
from tests.browser.tables import PHONE, fits_the_window, play_to_the_end
from tests.course.test_every_lesson import is_typed

QUICK = ("probability-4-conditional", "ordering-3-majority")


def guess(part):
    """Give an answer of whichever kind is asked for. It is 1 or the first choice, right or not."""
    if part.locator("select[name=pick]").count():
        part.locator("select[name=pick]").select_option(index=1)
    if part.locator("input[type=text]").count():
        part.locator("input[type=text]").first.fill("1")
        part.locator("[type=submit]").first.click()
    else:
        part.locator('[data-key^="choice "]').first.click()


def tap_the_right_ones(part):
    """After two misses, those still to find are marked."""
    check, marked = part.get_by_role("button", name="Check"), part.locator('[data-sign="+"]')
    for sign in (part.get_by_text("still to find"), marked.first):
        check.click()
        expect(sign).to_be_visible()
    for left in reversed(range(marked.count())):
        marked.first.click()
        expect(marked).to_have_count(left)
    check.click()


def predict_everything(page):
    cells = page.locator(".celltag_predict")
    for cell in cells.all():
        turn_to(cell)
        expect(cell.locator(".cl-screen [data-on]").first).to_be_visible()
        following = cell.locator("xpath=following::*[contains(@class, 'celltag_reveal')][1]")
        expect(turn_to(following)).to_be_hidden()
        (tap_the_right_ones if cell.locator(".cl-tap").count() else guess)(turn_to(cell))
        if cell.locator(".cl-lab").count():
            cell.get_by_role("button", name="Show the exact answer").click()
        expect(cell).to_have_attribute("data-earned", "")
    expect(page.locator(".celltag_reveal:not([data-uncovered])")).to_have_count(0)


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.full) for n in LESSONS]
)
def test_a_lesson_on_a_phone(name, new_page, app, axe):
    page = new_page(**PHONE, reduced_motion="reduce")
    page.goto(app.page_url(f"lessons/{name}.ipynb"))
    exercises = page.locator(".cl-exercises:has(.cl-exercise-tabs)")
    expect(turn_to(exercises)).to_be_visible()
    predict_everything(page)

    guess(turn_to(exercises))
    expect(exercises.locator(".cl-marking").first).to_contain_text(re.compile("Right|Not quite"))
    expect(page.locator(".cl-problem, .jp-RenderedText[data-mime-type$=stderr]")).to_have_count(0)
    for step in page.locator("[data-step]").all():
        turn_to(step)
        assert fits_the_window(page)
    expect(page.get_by_role("heading", name="Hand in")).to_be_visible()
    expect(page.get_by_role("link", name="Home", exact=True)).to_be_visible()
    page.get_by_role("button", name="See it all").click()
    code = re.compile(r"Card\(|cl\.")
    expect(page.locator(".jp-RenderedText:visible", has_text=code)).to_have_count(0)
    assert "$" not in "".join(page.locator(".jp-RenderedMarkdown").all_inner_texts())
    assert fits_the_window(page)
    axe(page)


def test_a_lessons_game_is_in_sight_under_its_words_and_is_tallied_once(new_page, app):
    page = new_page(**PHONE | {"viewport": SMALL_PHONE}, reduced_motion="reduce")
    page.goto(app.page_url("lessons/ordering-1-rankings.ipynb#play-for-ties"))
    step = page.locator('[data-step="play-for-ties"]')
    expect(step.locator(".cl-tallies")).to_be_visible()
    expect(step.locator(".cl-table > .cl-tally")).to_be_hidden()
    expect(step.locator(".cl-hand")).to_be_in_viewport(ratio=1)


def test_the_game_fills_a_tally_that_a_later_step_uses_and_a_reload_keeps(new_page, app):
    page = new_page(**PHONE, reduced_motion="reduce")
    page.goto(app.page_url("lessons/probability-13-could-it-be-chance.ipynb#play"))
    play_to_the_end(page.locator('[data-step="play"]'))
    later = page.locator('[data-step="test-your-games"]')
    expect(turn_to(later)).to_contain_text(re.compile(r"answering: \d of 3 won.*leading: \d of 4"))
    later.get_by_role("button", name="Shuffle 1,000").click()
    expect(later).to_contain_text("of 1,000 shuffles")
    found = later.locator(".cl-tally").inner_text()
    page.reload()
    expect(later.locator(".cl-tally")).to_have_text(found, use_inner_text=True)


def test_a_games_page_hides_its_answer_and_prints_its_rules(page, app, axe):
    page.add_init_script("window.print = () => { top.printed = document.body.innerText; }")
    page.goto(app.page_url("games/cubic-battle.ipynb"))
    expect(page.locator(".cl-coach")).to_be_visible()
    axe(page)
    expect(turn_to(page.get_by_text("Now count it."))).to_be_hidden()
    predict_everything(page)
    expect(page.get_by_text("Now count it.")).to_be_visible()
    axe(page)

    turn_to(page.get_by_text("Print the rules")).click()
    axe(page)
    printed = page.wait_for_function("window.printed").json_value()
    assert printed.startswith("Cubic Battle")
    assert "A tied pair goes to nobody. House ruling" in printed
    assert "Deal number" not in printed


def test_jupyterlab_covers_each_answer_until_it_is_predicted(page, open_in_lab):
    open_in_lab(page, "lessons/probability-4-conditional.ipynb")
    first, second, last = (
        page.locator(".jp-RenderedMarkdown p", has_text=words)
        for words in ("There were 16 late days", "Different faces lift", "Nine students own boots")
    )
    experiment, predictions = page.locator(".cl-lab").first, page.locator("[data-predicting]")
    # JupyterLab draws a cell only when it comes near the window.
    page.wait_for_function(
        """() => {
            document.querySelector(".jp-Notebook .jp-WindowedPanel-outer").scrollBy(0, 300);
            return document.querySelectorAll("[data-predicting]").length === 2
                && document.querySelector(".cl-after-answer-3");
        }""",
        polling=100,
    )
    expect(page.locator(".cl-exercise-tabs")).to_be_visible()
    for answer in (first, second, last):
        expect(answer).to_be_attached()
        expect(answer).to_be_hidden()
    guess(predictions.first)
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    guess(experiment)
    experiment.get_by_role("button", name="Show the exact answer").click()
    expect(second).to_be_visible()
    expect(last).to_be_hidden()
    guess(predictions.last)
    expect(last).to_be_visible()


@pytest.mark.parametrize("versions", [[2], pytest.param(range(3, 9), marks=pytest.mark.full)])
def test_a_worksheet_prints_on_one_page_and_half_a_page_for_each_diagram(versions, new_page, app):
    page, paper = new_page(), new_page()
    page.add_init_script(
        "window.print = () => { top.printed = document.documentElement.outerHTML }"
    )
    page.goto(app.page_url("worksheets.ipynb"))
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "0.75in")
    for version in versions:
        page.get_by_role("textbox", name="Version").fill(str(version))
        page.get_by_role("button", name="Go", exact=True).click()
        expect(page.locator(".cl-worksheet h3")).to_contain_text(f"(version {version})")
        for lesson in LESSONS:
            title, large = (
                title_of(lesson),
                sum(not is_typed(e) for e in exercises_of(lesson).samples),
            )
            page.get_by_label("Lesson").select_option(title)
            expect(page.locator(".cl-worksheet h3")).to_contain_text(title)
            page.get_by_role("button", name="Print the worksheet").click()
            paper.set_content(page.evaluate("window.printed"))
            expect(paper.locator("h3")).to_contain_text(title)
            for size in ("A4", "Letter"):
                pages = re.findall(rb"/Type /Page\b", paper.pdf(format=size, margin=margin))
                assert 1 <= len(pages) <= 1 + ceil(large / 2), (title, version, size)
