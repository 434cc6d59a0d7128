"""A result code names its question by a mark, so a released experiment must stay in the menu."""

from cardlab.results.menus import pool_menu
from cardlab.results.pooling.pool_page import Pooling
from tests.lessons.support import notebook
from tests.results.pooling.old_codes import code_of
from tests.results.pooling.test_pooling import paste, student
from tests.screens.support import Visitor, attribute

RELEASED = """
3M6 3N6 435 45N 689 6MX 7PY 853 8CY CN5 D47 D6F DWX HDN HJK
HRH HY5 JCE JWN KKE MRP NHW PJN R45 TEC WD7 XRT
"""


def test_codes_for_every_released_experiment_can_be_pooled_with_no_notebooks(tmp_path):
    menu = pool_menu(tmp_path)
    assert {pool.mark for name in menu for pool in Pooling(menu)._open(name).values()} == set(
        RELEASED.split()
    )


def test_a_rewritten_page_offers_its_released_question_too(tmp_path):
    new = (
        "import cardlab as cl\ncl.experiment(cl.random_hand(cl.CUBE, 2).sum('number'), title='New')"
    )
    notebook(tmp_path / "explore" / "experiment.ipynb", new)
    teacher, code = Visitor(Pooling(pool_menu(tmp_path))), code_of(student())
    teacher.send(teacher.offering("change")[0], "change", "Predict, then deal: the explorer")
    assert teacher.text("cl-lab-title") == "New"
    assert "add up to 10" in paste(teacher, code).text("cl-problem")
    menu = teacher.offering("change")[1]
    teacher.send(menu, "change", attribute(menu["children"][1], "value"))
    assert "Added 1 new result" in paste(teacher, code).text("cl-pool-added")
