"""The print-and-cut sheets, downloaded from the app."""

from scripts.make_deck_sheets import sheets


def test_the_pdf_arrives_unchanged(page, open_code, axe):
    open_code(page, "import cardlab as cl\ncl.print_deck()")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download for Letter paper").click()
    assert download.value.suggested_filename == "cube-deck-Letter.pdf"
    assert download.value.path().read_bytes() == sheets("Letter").encode()
    axe(page, ".cl-screen")
