"""A result goes from a student's page to the teacher's, as a code and in files."""

from playwright.sync_api import expect


def test_results_are_handed_in_and_pooled(page, app, axe, tmp_path):
    page.goto(app.page_url("explore/experiment.ipynb"))
    page.get_by_label("First, predict").fill("1/4")
    page.get_by_role("button", name="Lock it in").click()
    page.get_by_role("button", name="Deal 10", exact=True).click()
    page.get_by_text("Hand in", exact=True).click()
    page.get_by_label("Your full name").fill("Ann")
    page.get_by_role("button", name="Show my code").click()
    code = page.get_by_label("Your code").input_value()
    axe(page, ".cl-handing-in")
    page.reload()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save my file").click()
    saved.value.save_as(result := tmp_path / "result.txt")
    (sheet := tmp_path / "tallies.csv").write_text("Name;Yes;No\nTable 1;3;17\n", "utf-16")

    page.goto(app.page_url("pool.ipynb"))
    page.get_by_label("Which experiment").select_option(
        page.get_by_role("option", name="Predict, then deal:").inner_text()
    )
    box, mistyped = page.get_by_label("Paste the codes"), "X2TC-N56D-EPT2-3659-F60"
    box.fill(chat := f"Here is mine: {code}\nand mine {mistyped}")
    page.get_by_role("button", name="Add the codes").click()
    expect(page.locator(".cl-problem")).to_contain_text(f'Line 2: "{mistyped}" is mistyped')
    expect(page.locator(".cl-pool-total")).to_contain_text("10 deals from 1 person")
    expect(box).to_have_value(chat)
    page.get_by_label("Upload hand-ins").set_input_files([result, sheet])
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


def test_clearing_the_page_leaves_no_name_in_the_browser(page, app):
    def stored():
        return str(page.context.storage_state(indexed_db=True))

    page.goto(app.page_url("pool.ipynb"))
    expect(page.get_by_text("This browser keeps the names and results until")).to_be_visible()
    menu, box = page.get_by_label("Which experiment"), page.get_by_label("Paste the codes")
    for lesson, name in (("Predict, then deal:", "Zelda"), ("Probability 2:", "Yusuf")):
        menu.select_option(page.get_by_role("option", name=lesson).inner_text())
        expect(page.locator(".cl-pool-total")).to_have_count(0)
        box.fill(f"Name,yes,no\n{name},3,17")
        page.get_by_role("button", name="Add the codes").click()
        expect(page.locator(".cl-pool-total")).to_contain_text("from 1 person")
    box.fill("Xanthe has not sent hers")
    page.reload()
    expect(box).to_have_value("Xanthe has not sent hers")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(".cl-pool-total")).to_be_visible()

    page.get_by_role("button", name="Clear this page").click()
    page.get_by_role("button", name="Keep them").click()
    assert all(name in stored() for name in ("Zelda", "Yusuf", "Xanthe"))
    page.get_by_role("button", name="Clear this page").click()
    page.get_by_role("button", name="Remove them all").click()
    for tab in (page, other):
        expect(tab.locator(".cl-pool-total")).to_have_count(0)
        tab.get_by_label("Which experiment").select_option(
            tab.get_by_role("option", name="Predict, then deal:").inner_text()
        )
        expect(tab.get_by_label("Paste the codes")).to_have_value("")
        expect(tab.locator(".cl-pool-total")).to_have_count(0)
        assert not any(name in stored() for name in ("Zelda", "Yusuf", "Xanthe"))
