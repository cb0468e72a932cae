"""Two web processes on one PostgreSQL and one Redis."""

import re
from urllib.parse import urlsplit

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.access.test_secrets import KEY, leaks
from tests.standin.wire import Say
from tests.studio_kit import SCRIPT

PASSWORD = "đèn biển 등대지기"


class Browser(httpx2.Client):
    """Cookies ignore ports, so it has one session on both processes."""

    def __init__(self):
        super().__init__(timeout=60, trust_env=False)

    def send_form(self, site, path, **fields):
        self.get(f"{site}/sign-in/")
        return self.post(
            site + path, data=fields, headers={"X-CSRFToken": self.cookies["stet_csrf"]}
        )

    def listen(self, site):
        cookie = {"Cookie": f"stet_session={self.cookies['stet_session']}"}
        address = site.replace("http", "ws") + "/ws/works/1/"
        return connect(address, origin=site, additional_headers=cookie, proxy=None)


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(timeout=20)
    return closed.value.rcvd.code


def test_what_ends_on_one_process_ends_on_the_other(process, standin, postgres, redis):
    process.environment |= {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "ANTHROPIC_API_KEY": KEY,
    }
    standin.first("translator", Say(f"You sent {KEY}."))
    script = process.file("a.fountain", SCRIPT)
    said = process.run("translate", script, "--to", "ko", "--profile", "quick", "--yes")
    links = [process.serve()[1] for _ in range(2)]
    here, there = (f"http://{urlsplit(link).netloc}" for link in links)
    owner, lan, laptop = Browser(), Browser(), Browser()
    owner.get(links[1])
    invitation = owner.send_form(here, "/works/1/invite/", name="Lan", role="reviewer").text
    link = re.search(r"/sign-in/[\w-]{20,}/", invitation)[0]
    lan.send_form(here, link, password=PASSWORD, again=PASSWORD)

    laptop.send_form(there, "/sign-in/", name="Lan", password=PASSWORD)
    with laptop.listen(there) as socket:
        laptop.send_form(here, "/sign-out/")
        assert closing_code(socket) == 4403

    laptop.send_form(there, "/sign-in/", name="Lan", password=PASSWORD)
    with laptop.listen(there) as socket:
        new = dict.fromkeys(["password", "again"], PASSWORD * 2)
        lan.send_form(here, "/password/", current=PASSWORD, **new)
        assert closing_code(socket) == 4403

    with lan.listen(there) as socket:
        owner.send_form(here, "/members/1/remove/")
        assert closing_code(socket) == 4403

    guesses = [
        Browser().send_form(at, "/sign-in/", name="Owner", password="x") for at in (here, there) * 3
    ]
    assert [guess.status_code for guess in guesses] == [403] * 5 + [429]

    process.run("backup", backup := process.folder / "backup.zip")
    files = {path: owner.get(here + path).content for path in ("/health/", "/settings/")}
    files |= {"output": (said.stdout + said.stderr).encode(), "backup": backup.read_bytes()}
    assert leaks(files, [postgres.password, redis.password, PASSWORD, link.split("/")[2]]) == []
    assert leaks(files, ["You sent [key]"])
