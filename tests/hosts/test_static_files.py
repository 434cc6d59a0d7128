"""The app's files are compressed, and a browser keeps only those whose address names them."""

import gzip
import json
import re
from http.client import HTTPConnection

import pytest

from cardlab.hosts.voila.static_files import stamp_of
from tests.cli.servers import PATIENCE, Server, app_on, fetch, write_notebook


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("light")
    write_notebook(folder / "index.ipynb")
    with Server(app_on(folder, base_url="/cards/"), folder) as server:
        yield server


@pytest.fixture(scope="module")
def addresses(app):
    page = fetch(app.address)
    config = json.loads(re.search(r'id="jupyter-config-data"[^>]*>(.*?)</script>', page)[1])
    found = set(re.findall(r'(?:src|href)="(/cards/[^"]+\.(?:js|css)\b[^"]*)"', page))
    assert {config["screensUrl"], f"{config['fullStaticUrl']}/voila.js"} < found
    return found


def get(app, address, **headers):
    connection = HTTPConnection("127.0.0.1", app.port, timeout=PATIENCE)
    connection.request("GET", address, headers={k.replace("_", "-"): v for k, v in headers.items()})
    reply = connection.getresponse()
    body = reply.read()
    connection.close()
    return reply, body


def test_each_file_that_a_page_names_is_compressed_and_kept(app, addresses):
    for address in addresses:
        reply, packed = get(app, address, Accept_Encoding="gzip")
        assert gzip.decompress(packed) == get(app, address)[1]
        assert "immutable" in reply.headers["Cache-Control"], address
        assert reply.headers["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize(
    "address",
    [
        "static/voila.js",
        "screens.js?v=older",
        "templates/cardlab/static/work-file.js",
        "templates/cardlab/static/work.js?v=older",
    ],
)
def test_any_other_address_is_checked_each_time(app, address):
    reply, _ = get(app, f"/cards/voila/{address}")
    assert (reply.status, reply.headers["Cache-Control"]) == (200, "no-cache")
    assert get(app, f"/cards/voila/{address}", If_None_Match=reply.headers["Etag"])[0].status == 304
    assert get(app, f"/cards/voila/{address}", If_None_Match='"older"')[0].status == 200


def test_voilas_script_comes_with_its_pieces(app):
    script = get(app, "/cards/voila/static/voila.js")[1]
    assert len(re.findall(rb"\|\|\[\]\)\.push\(\[\[\d+", script)) > 20  # how each piece starts


def test_another_versions_stamp_gets_none_of_these_files(app):
    assert get(app, "/cards/voila/static/0123456789ab/voila.js")[0].status in (403, 404)


def test_the_stamp_follows_the_content(tmp_path):
    def stamp(text):
        (tmp_path / "voila.js").write_text(text)
        return stamp_of([str(tmp_path)])

    assert stamp("one") == stamp("one") != stamp("two")
