"""`cardlab serve` and `cardlab hub`."""

import socket
import sys
import urllib.error
import urllib.request
from types import SimpleNamespace

import psutil
import pytest

from cardlab.cli import main
from cardlab.cli._serve import audience
from cardlab.hosts.serving import local_address
from cardlab.hosts.voila import app as _app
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
    most = 44 if sys.platform == "win32" else 60
    assert (seen["host"], seen["public"], seen["max_kernels"]) == ("127.0.0.1", False, most)
    assert seen["spare_kernels"] == 2
    assert f"Up to {most} pages" in capsys.readouterr().out


def on(host):
    return SimpleNamespace(getsockname=lambda: (host, 1))


def test_it_says_who_can_open_the_site():
    assert audience(on("127.0.0.1"), "/", False).startswith("Only this computer")
    assert audience(on("192.0.2.1"), "/", False).endswith("http://192.0.2.1:1/")


def test_on_every_address_it_gives_the_one_that_phones_can_use(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker": "172.17.0.1", "wifi": "192.168.1.20", "off": "10.0.0.2"}

    def addresses():
        return {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}

    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "off") for n in cards}
    )
    assert audience(on("0.0.0.0"), "/", False).splitlines() == [
        "Anyone who can reach this computer can open http://192.168.1.20:1/",
        "If that address does not work, try http://172.17.0.1:1/",
    ]
    del cards["wifi"], cards["docker"]
    assert "not on a network" in audience(on("0.0.0.0"), "/", False)
    assert local_address(on("0.0.0.0"), "/") == "http://127.0.0.1:1/"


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
