"""A static site's gradebook, whose file is made by the browser's own Python."""

from tests.browser.test_gradebook_homes import keep_in_the_browser


def test_the_browser_keeps_the_classes(page, static_site, tmp_path):
    keep_in_the_browser(page, static_site.page_url("gradebook.ipynb"), tmp_path)
