"""`cardlab serve` and `cardlab hub`."""

import socket
import urllib.error
import urllib.request

import pytest

from cardlab.cli import _app, main
from cardlab.cli._serve import audience
from tests.cli.servers import ANY_PORT, CARDLAB, Server, fetch, write_notebook


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--host=school", "not an IPv4 address"),
        ("--max-kernels=0", "from 1 up"),
        ("--base-url=https://example.org/cards", "such as /cards/"),
        ("--base-url=/a/../b", "such as /cards/"),
    ],
)
def test_a_bad_option_says_what_to_give(option, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", option])
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("name", "message"), [("", "has no index.ipynb"), ("gone", "no folder")])
def test_the_folder_must_be_a_site(name, message, tmp_path, capsys):
    assert main(["serve", str(tmp_path / name)]) == 1
    assert message in capsys.readouterr().err


def test_by_default_it_is_private_and_capped(monkeypatch, capsys):
    seen = {}

    def serve_app(folder, listener, **options):
        seen.update(options, host=listener.getsockname()[0])

    monkeypatch.setattr(_app, "serve_app", serve_app)
    assert main(["serve", "--port", "0"]) == 0
    assert (seen["host"], seen["public"], seen["max_kernels"]) == ("127.0.0.1", False, 60)
    assert seen["spare_kernels"] == 2
    assert "Up to 60 pages" in capsys.readouterr().out


def test_it_says_who_can_open_the_site():
    assert audience("127.0.0.1", ":1/", False).startswith("Only this computer")
    assert audience("192.0.2.1", ":1/", False).endswith("http://192.0.2.1:1/")
    assert audience("0.0.0.0", ":1/", False).endswith(f"http://{socket.gethostname()}:1/")


def test_behind_a_proxy_it_answers_to_any_name_up_to_its_cap(tmp_path):
    write_notebook(tmp_path / "index.ipynb", heading="Our site")
    command = [*CARDLAB, "serve", ".", *ANY_PORT, "--behind-proxy", "--max-kernels", "1"]
    with Server(command, tmp_path) as server:
        request = urllib.request.Request(
            server.page_url("index.ipynb"), headers={"Host": "school.example"}
        )
        assert "Our site" in fetch(request)
        with pytest.raises(urllib.error.HTTPError, match="503"):
            fetch(request)
        assert len(server.kernels()) == 1


def test_hub_is_not_for_running_by_hand(monkeypatch, capsys):
    monkeypatch.delenv("JUPYTERHUB_API_TOKEN", raising=False)
    assert main(["hub"]) == 1
    assert "cardlab lab" in capsys.readouterr().err
