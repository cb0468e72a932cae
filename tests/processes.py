"""Stet as real processes."""

import json
import os
import re
import subprocess
import sys
import time

from tests.needs import ROOT


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


class Stet:
    def __init__(self, folder):
        self.folder = folder
        self.environment = {**os.environ, "STET_HOME": str(folder / "home")}
        self.started = []

    def without_key(self):
        del self.environment["ANTHROPIC_API_KEY"]
        return self

    def file(self, name, text):
        path = self.folder / name
        path.write_text(text, "utf-8")
        return path

    def start(self, *arguments, stderr=subprocess.PIPE):
        process = subprocess.Popen(
            [sys.executable, ROOT / "manage.py", *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
        )
        self.started.append(process)
        return process

    def run(self, *arguments, expect=0):
        process = self.start(*arguments)
        out, err = process.communicate(timeout=300)
        assert process.returncode == expect, out + err
        assert "Traceback" not in err
        return subprocess.CompletedProcess(arguments, expect, out, err)

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def serve(self, port=0):
        """Start the studio. Returns the process and its sign-in link."""
        process = self.start("serve", "--port", port, "--no-browser", stderr=None)
        links = (re.search(r"https?://\S+", line) for line in process.stdout)
        return process, next(filter(None, links))[0]

    def join(self, database_url, redis_url):
        """From now on, start every process as part of a team."""
        self.environment.update(DATABASE_URL=database_url, REDIS_URL=redis_url)
        return self

    def worker(self, slots=1):
        return self.start("worker", "--slots", slots, stderr=None)

    def end_all(self):
        for process in self.started:
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdout, process.stderr)):
                pipe.close()
