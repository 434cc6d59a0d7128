"""What the command says before any server starts."""

import socket
from importlib.metadata import version

import pytest

from cardlab.cli import main
from cardlab.hosts import serving
from cardlab.text.refusal import Refusal


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"cardlab {version('cardlab')}\n"


@pytest.mark.parametrize("port", ["eighty", "-1", "65536", "80.5", ""])
def test_a_port_must_be_a_port(port, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([f"--port={port}"])
    assert f"{port!r} is not a port. Give a number from 0 to 65535." in capsys.readouterr().err


def test_an_unknown_command_is_named_beside_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["lob"])
    message = capsys.readouterr().err
    assert "lob" in message
    assert "lab" in message.partition("choose from")[2]


@pytest.mark.parametrize("line", ["--port {}", "lab --port {}", "--port {} lab"])
def test_a_busy_port_that_was_asked_for_is_an_error(line, busy_port, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main(line.format(busy_port).split()) == 1
    assert f"Port {busy_port} is already in use. Choose another" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_busy_usual_port_gives_way_to_the_next(busy_port, capsys):
    with serving.listen(None, usual=busy_port) as listener:
        host, port = listener.getsockname()
    assert host == "127.0.0.1"
    assert port > busy_port
    assert f"Port {busy_port} is busy, so cardlab is using port {port}." in capsys.readouterr().out


def test_running_out_of_ports_is_an_error(busy_port, monkeypatch):
    monkeypatch.setattr(serving, "_TRIES", 1)
    with pytest.raises(Refusal, match="Choose another with --port"):
        serving.listen(None, usual=busy_port)
