"""A class on a school's server: a real nginx, HTTPS, a prefix, and a student who changes device."""

import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardlab.ui.qr import qr_code
from tests.browser.tables import PHONE, fits_the_window
from tests.browser.test_publishing import needs
from tests.cli import hub
from tests.cli.servers import ANY_PORT, CARDLAB, Server, wait_for

ROOT = Path(__file__).parents[2]


@contextmanager
def nginx_with_https(folder, class_port):
    """Run the shipped configuration on loopback, and give its site's address."""
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    (port,) = hub.free_ports(1)
    shipped = (ROOT / "deploy/nginx-class.conf").read_text().replace(":8800", f":{class_port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {} "
        f"http {{ access_log off; {scratch} server {{ listen 127.0.0.1:{port} ssl; "
        f"ssl_certificate cert; ssl_certificate_key key;\n{shipped} }} }}"
    )

    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf"]) as nginx:
        try:
            wait_for(listening, "nginx")
            yield f"https://localhost:{port}"
        finally:
            nginx.terminate()


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


@pytest.mark.full
@needs("nginx", "nginx")
@needs("openssl", "OpenSSL")
def test_a_class_behind_nginx_with_https(new_page, axe, tmp_path):
    command = [*CARDLAB, "class", *ANY_PORT, "--behind-proxy", "--base-url", "/year9/"]
    with (
        Server(command, tmp_path, {"CARDLAB_DATA": str(tmp_path / "kept")}) as server,
        nginx_with_https(tmp_path, server.port) as site,
    ):
        asked = []

        def opening(address, **options):
            page = new_page(ignore_https_errors=True, **options)
            page.on("request", lambda request: asked.append(request.url))
            page.on("websocket", lambda line: asked.append(line.url.replace("ws", "http", 1)))
            page.goto(address)
            return page

        # Every visitor now comes from loopback, which must count for nothing.
        nosy = opening(f"{site}/year9/")
        for role in ("teacher", "projector", "teacher#guess"):
            nosy.goto(f"{site}/year9/{role}")
            expect(nosy.get_by_role("alert")).to_contain_text("This page is for the teacher")
            expect(nosy.locator("#screen")).to_be_empty()

        local = new_page()
        local.goto(server.address)
        expect(local.get_by_text("does not know the class’s public address")).to_be_visible()
        (link,) = [word for word in server.output.split() if "YOUR-SITE" in word]
        teacher = opening(link.replace("https://YOUR-SITE", site))
        expect(local.get_by_text("does not know the class’s public address")).to_be_hidden()
        with teacher.expect_popup() as opened:
            teacher.get_by_role("link", name="projector").click()
        board, code = opened.value, server.output.split("type the code ")[1][:5]
        expect(board.locator("main")).to_contain_text(f"{site}/year9")
        on_the_board = board.get_by_role("img", name="QR").locator("path").last.get_attribute("d")
        assert on_the_board in str(qr_code(f"{site}/year9/?code={code}", "QR"))

        def as_sam():
            page = opening(f"{site}/year9?code={code}", **PHONE)
            page.get_by_label("Your nickname").fill("Sam")
            press(page, "Join")
            return page

        phone = as_sam()
        press(phone, "My code")
        personal = phone.locator(".cl-class-code").inner_text()
        axe(phone)

        tablet = as_sam()
        tablet.get_by_label("personal code").fill(personal)
        axe(tablet)
        press(tablet, "Get back in")
        expect(tablet.get_by_text("You are Sam")).to_be_visible()
        expect(tablet.get_by_text(personal)).to_be_hidden()
        expect(phone.get_by_text("You are signed out here")).to_be_visible()

        tablet.evaluate("localStorage.clear()")
        tablet.reload()
        tablet.get_by_label("Your nickname").fill("Sam")
        press(tablet, "Join")
        press(tablet, "That’s me: ask my teacher")
        number = tablet.locator(".cl-place-number").inner_text()
        tablet.reload()
        expect(tablet.get_by_text(number)).to_be_visible()
        expect(teacher.get_by_role("button", name=f"Let in {number}")).to_be_visible()
        for page in (tablet, teacher):
            axe(page)
        assert fits_the_window(tablet)
        press(teacher, f"Let in {number}")
        expect(tablet.get_by_text("You are Sam")).to_be_visible()
    assert all(url.startswith(f"{site}/year9") for url in asked if url.startswith("http"))
    assert "Traceback" not in server.output
