"""The release's commands and flags, and a folder that it published."""

import json
import re
import shlex
from pathlib import Path

import pytest

import cardlab as cl
from cardlab.cli import main
from cardlab.publish import folder
from tests.cli.servers import ANY_PORT, CARDLAB, Server, fetch
from tests.released.promises import released

COMMAND = released("command")
SERVER = "--port 0 --no-browser --verbose"
LINES = (
    *("", "lab", "publish --list", "serve", "class", "hub", SERVER, f"{SERVER} lab"),
    f"lab mine {SERVER}",
    "publish site --title Chance --games 1 triads --games all --lessons 1-3 bayes --pages pool bot",
    "publish site --notebooks a.ipynb b.ipynb --files a.csv data --packages openpyxl 'scipy>=1'",
    f"serve site {SERVER} --host localhost --max-kernels 1 --spare-kernels 0",
    "serve --host 127.0.0.1 --base-url /cards/ --behind-proxy",
    *(f"class 'Year 9' {SERVER} --host 127.0.0.1", "class --list", "class --delete 'Year 9'"),
    "hub site",
)


@pytest.fixture
def answer(capsys):
    """What the command says to a line that ends it before it does anything."""

    def answer_(line):
        with pytest.raises(SystemExit):
            main(shlex.split(line))
        return " ".join("".join(capsys.readouterr()).split())

    return answer_


@pytest.mark.parametrize("name", COMMAND["help"])
def test_a_command_keeps_its_flags_and_defaults(name, answer):
    found = re.findall(r"--[a-z-]+|(?<=\(default: )[^)]+(?=\))", answer(f"{name} --help"))
    assert set(COMMAND["help"][name]) <= set(found)


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_still_understood(line, answer):
    # The last flag stops it from running, and must be the only thing that it complains of.
    assert answer(f"{line} --unheard-of").endswith("unrecognized arguments: --unheard-of")


def test_a_line_that_is_not_understood_is_noticed(answer):
    assert not answer("hub one two --unheard-of").endswith("arguments: --unheard-of")


def test_pages_to_publish_keep_their_names_and_numbers(capsys):
    assert main(["publish", "--list"]) == 0
    parts = [part.splitlines() for part in capsys.readouterr().out.split("--")[1:]]
    now = {kind: [row.split()[:2] for row in rows] for kind, *rows in parts}
    for kind, names in COMMAND["choices"].items():
        for number, name in enumerate(names, 1):
            assert [str(number), name] in now[kind]


@pytest.fixture
def site(tmp_path):
    for name, text in released("site").items():
        path = tmp_path / "site" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return tmp_path / "site"


@pytest.mark.slow
def test_a_published_folder_is_served(site, tmp_path):
    with Server([*CARDLAB, "serve", site, *ANY_PORT, "--spare-kernels", "0"], tmp_path) as server:
        home, game = fetch(server.address), fetch(server.page_url("games/top-that.ipynb"))
    assert "Year 9</title>" in home
    assert "games/top-that.ipynb" in home
    assert "widget-view+json" in game
    assert "Traceback" not in home + game


def test_a_published_folder_is_published_over(site):
    (site / "README.md").write_text("My own words")
    assert main(["publish", str(site), "--games", "triads"]) == 0
    assert [path.name for path in (site / "notebooks/games").iterdir()] == ["triads.ipynb"]
    assert (site / "README.md").read_text() == "My own words"


def test_an_edited_start_script_finds_jupyters_settings_after_publishing_again(tmp_path):
    script = tmp_path / "binder/start"
    script.parent.mkdir()
    script.write_text(released("site")["binder/start"] + "# The teacher's own line\n", "utf-8")
    assert folder.write(tmp_path, {"binder/start": b"new"}, folder.Record()) == ["binder/start"]
    assert script.read_text("utf-8").endswith("own line\n")
    (place,) = set(re.findall(r'"\$package/(.+)"', script.read_text("utf-8")))
    template = Path(cl.__path__[0], place, "voila/templates/cardlab/conf.json")
    assert json.loads(template.read_bytes())
