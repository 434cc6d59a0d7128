"""The app's header, its cap and its spare kernels, with no browser."""

import re
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest

from cardlab.lessons.contents import NOTEBOOKS
from tests.cli.servers import Server, app_on, fetch, page_or_error, wait_for, write_notebook

pytestmark = pytest.mark.slow  # each starts a server


def test_a_crowd_at_a_small_site_under_a_prefix(tmp_path):
    home = nbformat.v4.new_notebook(metadata={"site_title": "Year <9>"})
    nbformat.write(home, tmp_path / "index.ipynb")
    (tmp_path / "lessons").mkdir()
    write_notebook(tmp_path / "lessons/one.ipynb")
    with Server(app_on(tmp_path, base_url="/cards/", max_kernels=1), tmp_path) as app:
        pages = list(ThreadPoolExecutor(3).map(page_or_error, [f"{app.url}/cards"] * 3))
        assert sum("Every table is taken" in page for page in pages) == 2
        assert len(app.kernels()) == 1
    for page in pages:
        assert "Year &lt;9&gt;</title>" in page
        assert 'href="/cards/voila/render/index.ipynb#lessons"' in page
        assert not [each for each in ("#games", "worksheets", "play.ipynb") if each in page]


def test_a_games_page_imports_nothing_more_of_cardlab_or_numpy_in_a_spare_kernel(tmp_path):
    cells = nbformat.read(NOTEBOOKS / "games/top-that.ipynb", 4).cells
    write_notebook(
        tmp_path / "page.ipynb",
        "import sys; before = set(sys.modules)",
        *(cell.source for cell in cells if cell.cell_type == "code"),
        "late = [m for m in {*sys.modules} - before if m.startswith(('cardlab', 'numpy'))]",
        "print('late:', *late, 0)",
    )
    with Server(app_on(tmp_path, spare_kernels=1), tmp_path) as app:
        wait_for(app.kernels, "a spare kernel")
        assert re.search("late: .*?0", fetch(app.page_url("page.ipynb")))[0] == "late: 0"


def test_a_spare_kernel_serves_as_the_pages_own(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/beside.py").write_text("WORD = 'found'")
    code = "import os, beside; print(beside.WORD, os.environ['QUERY_STRING'], os.getpid())"
    write_notebook(tmp_path / "own/page.ipynb", code)
    command = app_on(tmp_path, spare_kernels=5, max_kernels=1)
    with Server(command, tmp_path) as app:
        (spare,) = wait_for(app.kernels, "a spare kernel")
        assert f"found a=1 {spare.pid}" in fetch(app.page_url("own/page.ipynb?a=1"))
        assert app.kernels() == {spare}
