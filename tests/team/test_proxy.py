"""The nginx configuration in docs/team.md, in front of a real studio."""

import json
import re
import shutil
import socket
import ssl
import subprocess

import httpx2
import pytest

from tests.needs import ROOT, program, running
from tests.services import NotInstalled, Service, free_port
from tests.team.kit import Browser


class Nginx(Service):
    """Of its two upstreams, the second is down."""

    def __init__(self):
        super().__init__()
        self.upstream = free_port()
        self.url = f"https://localhost:{self.port}"

    def _command(self):
        if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
            raise NotInstalled("nginx is not on PATH")
        certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem"
        names = "-addext subjectAltName=DNS:localhost -out fullchain.pem"
        command = [program("openssl"), *certify.split(), *names.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        site = re.search("```nginx(.*?)```", (ROOT / "docs/team.md").read_text("utf-8"), re.S)[1]
        ours = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            ":8001": f":{self.upstream}",
            ":8002": f":{free_port()}",
            "/etc/ssl/stet/": "",
        }
        site = re.sub("|".join(ours), lambda found: ours[found[0]], site)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch} {site} }}"
        )
        return [nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture
def nginx():
    with running(Nginx()) as server:
        yield server


def test_the_documented_proxy_carries_forms_links_and_sockets(nginx, process, postgres):
    process.environment |= {"STET_PUBLIC_URL": nginx.url, "DATABASE_URL": postgres.new_database()}
    _, link = process.serve(nginx.upstream)
    browser = Browser(ssl.create_default_context(cafile=nginx.folder / "fullchain.pem"))
    browser.client.headers["Origin"] = nginx.url

    assert link.startswith(f"{nginx.url}/sign-in/") and browser.sign_in(link)
    assert {cookie.secure for cookie in browser.client.cookies.jar} == {True}
    assert "max-age" in browser.client.get(nginx.url).headers["Strict-Transport-Security"]

    work = browser.upload(nginx.url)
    with browser.socket(nginx.url, work.split("/")[-2]) as live:
        browser.translate(work, "ko")
        assert json.loads(live.recv(10)) == {"event": "changed"}

    def invite(site, **headers):
        form = {"name": "Lan", "role": "reviewer"}
        headers["X-CSRFToken"] = browser.client.cookies["stet_csrf"]
        headers["Cookie"] = "; ".join(map("=".join, browser.client.cookies.items()))
        address = httpx2.URL(site).join(httpx2.URL(f"{work}invite/").path)
        return browser.client.post(address, data=form, headers=headers)

    assert invite(nginx.url, Origin="https://localhost:1").status_code == 403
    assert f"{nginx.url}/sign-in/" in invite(f"http://127.0.0.1:{nginx.upstream}").text
    browser.client.close()
