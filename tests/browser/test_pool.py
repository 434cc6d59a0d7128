"""A result goes from a student's page to the teacher's, as a code and in files."""

from playwright.sync_api import expect


def test_results_are_handed_in_and_pooled(page, app, axe, tmp_path):
    page.goto(app.page_url("explore/experiment.ipynb"))
    page.get_by_label("First, predict").fill("1/4")
    page.get_by_role("button", name="Lock it in").click()
    page.get_by_role("button", name="Deal 10", exact=True).click()
    page.get_by_role("button", name="Hand in my result").click()
    code = page.locator(".cl-pool-code").inner_text()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save it as a file").click()
    saved.value.save_as(result := tmp_path / "result.txt")
    (sheet := tmp_path / "tallies.csv").write_text("Name;Yes;No\nTable 1;3;17\n", "utf-16")

    page.goto(app.page_url("pool.ipynb"))
    page.get_by_label("Which experiment").select_option(
        page.get_by_role("option", name="Predict, then deal:").inner_text()
    )
    box = page.get_by_label("Paste the codes")
    box.fill(chat := f"Here is mine: {code.lower()}\nand mine {code[:-1]}0")
    page.get_by_role("button", name="Add the codes").click()
    expect(page.locator(".cl-problem")).to_contain_text(f'Line 2: "{code[:-1]}0" is mistyped')
    expect(page.locator(".cl-pool-total")).to_contain_text("10 deals from 1 person")
    expect(box).to_have_value(chat)
    page.get_by_label("Upload results").set_input_files([result, sheet])
    expect(page.locator(".cl-pool-added")).to_contain_text("1 new result. Left out 1 repeat")
    page.get_by_role("button", name="Show the exact answer").click()
    expect(page.locator(".cl-pool-total")).to_contain_text("30 deals from 2 people")
    expect(page.locator(".cl-pool-total")).to_contain_text("163/975")
    expect(page.locator(".cl-problem")).to_have_count(0)

    box.fill("Who\tBig\tSmall\nTable 2\t1\t9\nTable 3\tlots\t9\nTable 4\t2\t8")
    page.get_by_role("button", name="Add the codes").click()
    page.get_by_label("Big").select_option("yes")
    page.get_by_label("Small").select_option("no")
    expect(page.locator(".cl-problem")).to_contain_text('Row 3: "lots" is not a count')
    page.get_by_role("checkbox", name="Row 4").click()
    page.get_by_role("button", name="Count the ticked rows").click()
    expect(page.locator(".cl-pool-total")).to_contain_text("40 deals from 3 people")
    page.get_by_role("button", name="Type in a tally").click()
    page.get_by_label("yes", exact=True).fill("1")
    page.get_by_label("no", exact=True).fill("4")
    page.get_by_role("button", name="Add this tally").dblclick()
    expect(page.locator(".cl-pool-total")).to_contain_text("45 deals from 4 people")
    axe(page, ".cl-screen")
