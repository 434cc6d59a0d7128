"""A result code names its question by a mark, so a released experiment must stay in the menu."""

from cardlab.screens.explorers.dealing import glance
from cardlab.screens.explorers.fingerprint import fingerprint
from cardlab.screens.explorers.result_codes import mark_of
from cardlab.screens.pooling.pool_page import _shipped

RELEASED = """
3M6 3N6 435 45N 689 6MX 7PY 853 8CY CN5 D47 D6F DWX HDN HJK
HRH HY5 JCE JWN KKE MRP NHW PJN R45 TEC WD7 XRT
"""


def test_codes_for_every_released_experiment_can_still_be_pooled():
    marks = {
        mark_of(fingerprint(question, given, glance(question, given)[0]))
        for question, given, _ in _shipped().values()
    }
    assert marks >= set(RELEASED.split())
