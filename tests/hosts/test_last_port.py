"""The app goes back to the address where browsers keep their work."""

import json
import socket

import pytest

from cardlab.hosts import serving


@pytest.fixture
def record(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "user_state_path", lambda *_, **__: tmp_path / "state")
    with hold(0) as free:
        monkeypatch.setattr(serving, "APP_PORT", free.getsockname()[1])
    return tmp_path / "state/last-port.json"


def hold(port):
    return socket.create_server(("127.0.0.1", port))


def start():
    with serving.listen(None, usual=serving.APP_PORT) as listener:
        return listener.getsockname()[1]


def test_the_last_port_comes_before_the_usual_one(record):
    with hold(serving.APP_PORT):
        first = start()
    assert start() == first != serving.APP_PORT


@pytest.mark.parametrize("second_copy", [True, False])
def test_a_move_is_announced_and_a_second_copy_is_forgotten(
    record, second_copy, capsys, monkeypatch
):
    monkeypatch.setattr(serving.psutil, "pid_exists", lambda _: second_copy)
    first = start()
    with hold(first):
        moved = start()
    assert f"with --port {first}" in capsys.readouterr().out
    assert start() == (first if second_copy else moved)


@pytest.mark.parametrize("stored", [[], {"version": 1, "port": "x"}, {"version": 2, "port": 9}])
def test_a_record_that_cannot_be_read_is_passed_over(record, stored):
    record.parent.mkdir()
    record.write_text(json.dumps(stored))
    assert start() == serving.APP_PORT
