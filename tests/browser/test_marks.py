"""A hand-in from a teacher's own notebook, marked on the same site's marks page."""

import shutil
from pathlib import Path
from random import Random

from playwright.sync_api import expect

from cardlab.lessons.contents import NOTEBOOKS
from tests.cli.servers import write_notebook
from tests.results.marking.support import zipped

CELLS = (
    'import cardlab as cl\ncl.exercises(cl.Problem("Half of 8?", 4, slips={16: "That doubles."}))',
    'cl.ask("Would you switch?", choices=["Yes", "No"])',
    "cl.hand_in()",
)


def test_a_hand_in_becomes_a_gradebook(new_page, scratch_app, tmp_path):
    write_notebook(scratch_app.home / "halves.ipynb", *CELLS, heading="Halves")
    shutil.copy(NOTEBOOKS / "marks.ipynb", scratch_app.home)
    page = new_page()
    page.goto(scratch_app.page_url("halves.ipynb"))
    for typed, said in (("16", "That doubles."), ("4", "✓ Right.")):
        page.get_by_label("Your answer").fill(typed)
        page.get_by_role("button", name="Check", exact=True).click()
        expect(page.get_by_text(said)).to_be_visible()
    page.get_by_text("Yes", exact=True).click()
    expect(page.get_by_text("Answered", exact=True)).to_be_attached()
    page.get_by_label("Your full name").fill("Student A")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save my file").click()
    saving.value.save_as(tmp_path / "a.txt")
    (tmp_path / "essay.txt").write_text("Not a hand-in.")
    photo = b"\xff\xd8\xff" + Random(0).randbytes(9_000_000)  # more than one message can hold
    files = {"a.txt": (tmp_path / "a.txt").read_bytes(), "me.jpg": photo}
    (tmp_path / "9a.zip").write_bytes(zipped(files))

    page.goto(scratch_app.page_url("marks.ipynb"))
    page.get_by_label("Drop hand-ins here").set_input_files(
        [tmp_path / "essay.txt", tmp_path / "9a.zip"]
    )
    expect(page.get_by_role("img", name="right later, 0.5 of 1")).to_be_visible()
    page.reload()
    expect(page.get_by_role("img", name="right later, 0.5 of 1")).to_be_visible()
    expect(page.get_by_text("essay.txt: This is not a cardlab hand-in.")).to_be_visible()
    page.get_by_role("button", name="Exercises").click()
    expect(page.get_by_text("That doubles.")).to_be_visible()
    page.get_by_role("button", name="Written answers").click()
    expect(page.get_by_text("1 of 1 answered.", exact=True)).to_be_visible()
    expect(page.get_by_text("Yes: 1")).to_be_visible()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download CSV").click()
    assert "Student A,Halves,0.5,1,50," in Path(saving.value.path()).read_text("utf-8")

    page.get_by_role("button", name="Clear this page").click()
    page.get_by_role("button", name="Remove every hand-in").click()
    expect(page.get_by_label("Drop hand-ins here")).to_be_attached()
    page.reload()
    expect(page.get_by_label("Drop hand-ins here")).to_be_attached()
    assert "a.txt" not in str(page.context.storage_state(indexed_db=True))
