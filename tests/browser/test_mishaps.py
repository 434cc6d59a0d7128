"""In the app, all that a student was shown as kept is handed in once, whatever happens."""

from contextlib import contextmanager

import pytest

from tests.browser.homework import SEEDS, Student, write_homework
from tests.cli.servers import Server, app_on


@pytest.mark.parametrize("seed", SEEDS)
def test_work_outlasts_any_run_of_mishaps(new_page, tmp_path, seed):
    write_homework(tmp_path, steps=True)
    servers = [app := Server(app_on(tmp_path), tmp_path)]

    @contextmanager
    def restart():
        page = student.page
        page.route("**/api/kernels/*?no_track*", lambda _: None)  # it has yet to notice
        servers[-1].stop()
        yield
        page.unroute_all(behavior="ignoreErrors")
        servers.append(Server(app_on(tmp_path, app.port), tmp_path))

    student = Student([new_page(), new_page()], app.address, app.page_url("sums.ipynb"), restart)
    try:
        student.check(seed)
    finally:
        servers[-1].stop()
