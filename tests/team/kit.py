"""A team's processes, used as a browser and an administrator would use them."""

import subprocess
import sys
import threading

import httpx2
import psycopg
from websockets.sync.client import connect

from tests.needs import ROOT
from tests.processes import Stet, wait_until
from tests.studio_kit import SCRIPT

KEY = "sk-test-key"


class Browser:
    """Cookies ignore ports, so one that is signed in can visit every web process."""

    def __init__(self, tls=None):
        self.tls = tls
        self.client = httpx2.Client(trust_env=False, timeout=60, verify=tls or True)

    def sign_in(self, link):
        return self.client.get(link, follow_redirects=True).is_success

    def post(self, address, files=None, **form):
        """Returns where the answer leads."""
        token = {"X-CSRFToken": self.client.cookies["stet_csrf"]}
        response = self.client.post(address, data=form, files=files, headers=token)
        assert response.status_code == 302, response.text
        return str(response.url.join(response.headers["location"]))

    def socket(self, site, work):
        cookie = {"Cookie": f"stet_session={self.client.cookies['stet_session']}"}
        address = f"ws{site.removeprefix('http')}/ws/works/{work}/"
        return connect(address, origin=site, additional_headers=cookie, proxy=None, ssl=self.tls)

    def upload(self, site):
        """The address of a new work."""
        preview = self.post(f"{site}/uploads/", {"file": ("script.fountain", SCRIPT.encode())})
        return self.post(f"{preview}accept/")

    def translate(self, work, language):
        run = self.post(f"{work}translate/", to=language, profile="quick")
        return self.post(f"{run}resume/")


class Team(Stet):
    def __init__(self, folder, postgres, redis, standin, limit):
        super().__init__(folder)
        self.postgres, self.redis, self.standin = postgres, redis, standin
        self.join(postgres.new_database(), redis.url)
        self.environment |= {
            "ANTHROPIC_API_KEY": KEY,
            "ANTHROPIC_BASE_URL": standin.url,
            "STET_CONCURRENCY": str(limit),
        }
        self.browser = Browser()

    def marked_worker(self, mark, slots):
        """The stand-in can tell its requests by their key."""
        environment = {**self.environment, "ANTHROPIC_API_KEY": mark}
        environment.pop("DJANGO_SETTINGS_MODULE", None)
        command = [sys.executable, "-m", "celery", "-A", "studio", "worker", "-c", str(slots)]
        self.started.append(subprocess.Popen(command, cwd=ROOT, env=environment))
        return self.started[-1]

    def column(self, query):
        with psycopg.connect(self.environment["DATABASE_URL"]) as connection:
            return [row[0] for row in connection.execute(query)]

    def health(self, site):
        return httpx2.get(f"{site}/health/", trust_env=False, timeout=60)

    def wait_for_runs(self):
        wait_until(lambda: "active" not in self.column("SELECT status FROM agents_run"))
        assert set(self.column("SELECT status FROM agents_run")) == {"finished"}

    def end_all(self):
        self.browser.client.close()
        super().end_all()


class LongCalls:
    """Keeps the translators' calls open until the block ends."""

    def __init__(self, standin):
        self.held, self._released = [], threading.Event()
        standin.script("translator", self._hold)

    def _hold(self, seen):
        self.held.append(seen)
        self._released.wait(90)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._released.set()
