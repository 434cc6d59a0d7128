"""Writing an answer and handing it in, in the app and in JupyterLab."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardlab.questions.scoring import score
from cardlab.results.hand_in import read
from cardlab.results.marking.library import Library
from cardlab.screens.questions.asking import answer_in
from tests.browser import support
from tests.cli.servers import write_notebook

CELLS = (
    'import cardlab as cl\ncl.exercises(cl.Problem("What is half of 8?", 4))',
    'cl.ask("Why is the <b>second</b> chance smaller?")',
    'cl.ask("Would you switch?", choices=["Yes", "No"])',
)
REASON = "One ace has gone,\nso <i>fewer</i> are left."


def do_the_work(page):
    page.get_by_label("Your answer").fill("4")
    page.get_by_role("button", name="Check", exact=True).click()
    box = page.get_by_label("Why is the <b>second</b> chance smaller?")
    box.press_sequentially(REASON.replace("ace ", ""))
    box.press("Control+Home")
    for _ in "One ":
        box.press("ArrowRight")
    for typed, letter in enumerate("ace ", 1):  # the caret stays put as each answer comes back
        page.keyboard.type(letter)
        expect(page.get_by_text(f"{len(REASON) - 4 + typed} of 2,000")).to_be_visible()
    expect(box).to_have_value(REASON)


def save(page):
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save my file").click()
    return read(Path(saving.value.path()).read_text("utf-8"))


def test_the_app_adds_hand_in_to_a_teachers_notebook(new_page, scratch_app, axe):
    write_notebook(file := scratch_app.home / "week 3.ipynb", *CELLS, heading="Aces\n\n## Try")
    file.write_text(
        file.read_text().replace('"kernelspec"', '"cardlab": {"steps": true}, "kernelspec"')
    )
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(scratch_app.page_url("week 3.ipynb"))
    do_the_work(page)
    page.evaluate("location.hash = 'hand-in'")
    expect(page.get_by_text("2 of 3 done.")).to_be_visible()
    page.get_by_label("Your full name").fill("Student Å")
    tick = page.locator('[href="#hand-in"][data-state="done"]')
    expect(tick).to_have_count(0)
    got = save(page)
    expect(tick).to_have_count(1)
    assert (got.name, got.title, got.notebook) == ("Student Å", "Aces", "week 3.ipynb")
    assert [answer_in(each.attempt) for each in got.of_kind("ask")] == [REASON, ""]
    page.get_by_role("button", name="Show my code").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert read(page.evaluate("navigator.clipboard.readText()")).items == got.items
    axe(page, ".cl-handing-in")


def hand_in_from_jupyterlab(page, lab, open_in_lab, name):
    write_notebook(support.lab_folder(lab) / name, *CELLS, "cl.hand_in()", heading="Aces")
    page.set_viewport_size({"width": 1280, "height": 1600})
    open_in_lab(page, name)
    do_the_work(page)
    page.get_by_label("Your full name").fill("Student B")
    return save(page)


def test_in_jupyterlab_running_it_all_again_loses_nothing(page, lab, open_in_lab):
    first = hand_in_from_jupyterlab(page, lab, open_in_lab, "aces.ipynb")
    assert (first.title, first.notebook) == ("Aces", "aces.ipynb")
    page.locator(".jp-CodeCell .jp-InputPrompt").nth(2).click()
    page.keyboard.type("dd")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text("[7]:")
    expect(page.get_by_text("Your work has changed")).to_be_visible()
    second = save(page)
    assert (second.work, second.of_kind("exercise")) == (first.work, first.of_kind("exercise"))
    assert second.of_kind("ask") == first.of_kind("ask")[:1]


def test_in_jupyterlab_answers_outlast_the_kernel(page, lab, open_in_lab):
    first = hand_in_from_jupyterlab(page, lab, open_in_lab, "later.ipynb")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("about:blank")
    support.stop_lab_kernels(lab)
    open_in_lab(page, "later.ipynb")
    expect(page.get_by_label("Why is the <b>second</b> chance smaller?")).to_have_value(REASON)
    second = save(page)
    assert (second.name, second.work, second.items) == (first.name, first.work, first.items)


@pytest.mark.parametrize("width", [360, 1280])
def test_a_student_sees_what_help_costs_and_the_points_handed_in(new_page, scratch_app, axe, width):
    gap = 'cl.Problem("By how many percentage points?", 44, hint="Take 26% from 70%.")'
    pick = 'cl.Problem("Which is odd?", 7, choices=[6, 7, 8], hint="Halve each.")'
    code = f"import cardlab as cl\ncl.exercises([{gap}, {pick}])"
    write_notebook(scratch_app.home / "points.ipynb", code, heading="Points")
    page = new_page(viewport={"width": width, "height": 740})
    page.goto(scratch_app.page_url("points.ipynb"))
    expect(page.get_by_text("now earns 1 mark. A wrong try cuts that to ½ mark.")).to_be_visible()
    expect(page.get_by_text("The hint cuts it to ½ mark.")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("now earns ½ mark.")).to_be_visible()
    page.get_by_label("Your answer").fill("44%")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.get_by_text("You earned ½ of 1 mark.")).to_be_visible()
    page.get_by_role("button", name="Next exercise").click()
    expect(page.get_by_text("A wrong pick cuts that to 0 marks.")).to_be_visible()
    page.get_by_role("button", name="7", exact=True).click()
    expect(page.get_by_text("2 of 2 solved · 1½ of 2 marks")).to_be_visible()
    axe(page, ".cl-exercises")
    page.evaluate("location.hash = 'hand-in'")
    expect(page.get_by_text("You have 1½ of 2 marks.")).to_be_visible()
    page.get_by_label("Your full name").fill("Student")
    _, attempts = Library([scratch_app.home / "points.ipynb"]).mark(save(page))
    assert [score(each).points for each in attempts.values()] == [0.5, 1]
