"""The nginx configuration of the manual, as it is printed there."""

import re
import shutil
import socket
import subprocess
import time

import pytest
from playwright.sync_api import expect

from ..factories import GameFactory
from ..helpers import ROOT, play_real
from ..servers import Server


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def nginx(request, tmp_path, chromium, transactional_db):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (program and shutil.which("openssl")):
        required = request.config.getoption("--require-browser")
        (pytest.fail if required else pytest.skip)("needs nginx and openssl")
    port = free_port()
    url = f"https://127.0.0.1:{port}/sweepstake"
    variables = {"URL": url, "PROXIES": "127.0.0.1", "USER_HEADER": "X-Remote-User", "PRIVATE": "1"}
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout site.key -out site.crt"
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    with Server(**{f"SWEEPSTAKE_{name}": value for name, value in variables.items()}) as site:
        printed = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/proxy.md").read_text(), re.DOTALL)[
            1
        ]
        printed = printed.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
            ":8000", f":{site.port}"
        )
        # In place of the company's own sign-in.
        printed = printed.replace("/etc/ssl/sweepstake", str(tmp_path)).replace(
            "$remote_user", "pat"
        )
        folders = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{name}_temp_path {tmp_path};" for name in folders)
        config = f"pid {tmp_path}/pid; daemon off; master_process off; events {{}}"
        (tmp_path / "conf").write_text(f"{config} http {{ access_log off; {paths} {printed} }}")
        with subprocess.Popen([program, "-c", tmp_path / "conf", "-e", "stderr"]) as process:
            try:
                while not (tmp_path / "pid").exists():
                    assert process.poll() is None
                    time.sleep(0.05)
                yield url
            finally:
                process.terminate()


def test_behind_nginx_with_https_a_sub_path_and_company_sign_in(nginx, chromium):
    game = GameFactory()
    with chromium.new_context(
        ignore_https_errors=True, extra_http_headers={"X-Remote-User": "boss"}
    ) as context:
        page, failed = context.new_page(), []
        page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
        page.route("**/poll/*", lambda route: route.fulfill(status=204))  # the stream must do it
        page.goto(f"{nginx}/")
        page.get_by_role("link", name="Buy cards").click()
        page.get_by_label("2 £4").check()
        page.get_by_role("button", name="Buy and turn them over").click()
        expect(page.locator("#live-mine .card header").first).to_contain_text("pat")
        play_real(game.knockout.tournament, 24)
        expect(page.locator("#live-news")).to_contain_text("Could no longer")
        addresses = page.eval_on_selector_all(
            "a, img", "all => all.map(each => each.href ?? each.src)"
        )
        assert all(address.startswith(f"{nginx}/") for address in addresses)
        assert not failed
        ours = [each for each in context.cookies() if each["name"] != "sweepstake_zone"]
        assert {(each["secure"], each["path"]) for each in ours} == {(True, "/sweepstake")}
        page.close()
