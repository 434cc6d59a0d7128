import pytest

from tests.classroom.support import Class


@pytest.fixture
def room(tmp_path):
    with Class(tmp_path) as server:
        yield server
    assert "Traceback" not in server.output
