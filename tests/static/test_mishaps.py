"""On a static site, all that a student was shown as kept is handed in once, whatever happens."""

import pytest
from playwright.sync_api import expect

from tests.browser.homework import SEEDS, WHY, Student, opened, write, write_homework
from tests.static import support

LESSON = "own/sums/sums.ipynb"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    write_homework(own := tmp_path_factory.mktemp("own"), steps=True)
    web = tmp_path_factory.mktemp("web")
    with support.published(web, "--notebooks", own / "sums.ipynb") as site:
        yield site


@pytest.mark.parametrize("seed", SEEDS)
def test_work_outlasts_any_run_of_mishaps(new_page, site, seed):
    Student([new_page(), new_page()], site.url, site.page_url(LESSON)).check(seed)


def test_what_is_typed_before_python_starts_is_kept(new_page, site):
    page = new_page(service_workers="block")
    page.route("**/worker.js", lambda _: None)
    page.goto(site.page_url(LESSON))
    write(page, "Too soon")
    page.unroute_all(behavior="ignoreErrors")
    expect(opened(page).get_by_label(WHY)).to_have_value("Too soon")
    expect(page.get_by_text("1 of 2 done.")).to_be_attached()
