"""Time the reader and the comparison in Chromium, on a feature with 1,000 notes and 20 versions.

    python -m benchmarks.workbench [SCRIPT] [--keep DIR]

Times in the browser run from the navigation or key to the frame that shows the result. The server
is then measured alone, at this size and at ten times it. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
FEATURE = ROOT.parent / "shared/corpus/big-fish/script.fountain"
LOADS, STEPS, SAVES, LONGER = 7, 100, 20, 10
NOISE = 1.15

_PAINTED = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));"
# Modules have run by DOMContentLoaded, so keys work from the next frame on.
_WATCH = f"""
addEventListener("DOMContentLoaded", async () => {{
  {_PAINTED}
  window.usable = performance.now();
}});
window.timed = (start, done) => (window.took = new Promise((resolve, reject) =>
  addEventListener(start, ({{ timeStamp }}) => {{
    const watcher = new MutationObserver(async () => {{
      if (!done()) return;
      watcher.disconnect();
      {_PAINTED}
      resolve(performance.now() - timeStamp);
    }});
    watcher.observe(document.body, {{ attributes: true, childList: true, subtree: true }});
    setTimeout(() => reject(new Error(`Never: ${{done}}`)), 10000);
  }}, {{ once: true, capture: true }})), null);
"""


def busy_home(folder: Path, script: Path, times: int) -> dict[str, str]:
    environment = os.environ | {"STET_HOME": str(folder / f"home-{times}")}
    if not Path(environment["STET_HOME"]).exists():
        print(f"Building a studio at {times} times the script. This takes minutes.", flush=True)
        build = ["benchmarks.busy_studio", str(script), "--times", str(times)]
        subprocess.check_output([sys.executable, "-m", *build], env=environment, cwd=ROOT)
    return environment


def loads(page: Page, base: str, paths: list[str]) -> list[float]:
    times = []
    for path in paths:
        page.goto(base)
        page.wait_for_timeout(500)
        page.goto(base + path)
        times.append(page.wait_for_function("window.usable").json_value())
        page.wait_for_function("() => !document.querySelector('.part:not(.laid)')")
    return times


def after_key(page: Page, key: str, done: str, pause: int) -> float:
    """`done` is true, in JavaScript, once the page shows the key's effect."""
    page.wait_for_timeout(pause)
    page.evaluate(f"timed('keydown', () => {done})")
    page.keyboard.press(key)
    return float(page.evaluate("took"))


def in_browser(page: Page, base: str) -> dict[str, list[float]]:
    # Each comparison is with a version that the server does not have in memory.
    pairs = [f"/translations/1/compare/?left={n + 1}&right=20" for n in range(LOADS)]
    times = {"comparison": loads(page, base, pairs)}
    times["reader, first visit"] = loads(page, base, ["/translations/1/"])
    times["reader"] = loads(page, base, ["/translations/1/"] * LOADS)
    moved = "document.querySelector('article.active:not([data-seen])')"
    times |= {"next note": [], "saved note": [], "saved edit": []}
    for _ in range(STEPS):
        times["next note"].append(after_key(page, "j", moved, 150))
        page.evaluate(f"{moved}.dataset.seen = ''")
    lines = page.locator(".row.dialogue[id]")
    for n in range(SAVES):
        row = page.locator(f"#{lines.nth(n * lines.count() // SAVES).get_attribute('id')}")
        row.locator(".source .text").select_text()
        page.locator("#start-note").click()
        page.keyboard.insert_text(f"Note {n}.")
        shown = f"document.querySelector('article.active')?.textContent.includes('Note {n}.')"
        times["saved note"].append(after_key(page, "Control+Enter", shown, 1000))
        page.wait_for_timeout(1000)
        page.keyboard.press("f")
        page.wait_for_timeout(500)
        # Ctrl+Enter at once, before the pause that would autosave it.
        page.keyboard.insert_text(" 그래.")
        saved = f"document.querySelector('#{row.get_attribute('id')}.unsaved:not(.unsent) .text')"
        times["saved edit"].append(after_key(page, "Control+Enter", saved, 0))
        page.wait_for_timeout(1000)
    return times


def browse(environment: dict[str, str]) -> dict[str, list[float]]:
    serve = [sys.executable, str(ROOT / "manage.py"), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(m for line in server.stdout or () if (m := re.search(r"http\S+", line)))[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1280, "height": 800}, bypass_csp=True)
                page.add_init_script(_WATCH)
                page.goto(link)
                return in_browser(page, link.split("/sign-in")[0])
        finally:
            server.terminate()


def serve_alone(environment: dict[str, str]) -> dict[str, dict[str, float]]:
    command = [sys.executable, "-m", "benchmarks.workbench_server"]
    done = subprocess.run(command, env=environment, cwd=ROOT, check=True, stdout=subprocess.PIPE)
    measured: dict[str, dict[str, float]] = json.loads(done.stdout)
    return measured


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("script", nargs="?", type=Path, default=FEATURE)
    parser.add_argument("--keep", type=Path, help="a folder to build the studios in, and reuse")
    arguments = parser.parse_args()
    missed = []

    def report(name: str, value: float, limit: float, detail: str) -> None:
        missed.append(value > limit)
        print(
            f"{name}: {value:.3g} (at most {limit:g}){' MISSED' * missed[-1]}; {detail}", flush=True
        )

    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        one, ten = (busy_home(folder, arguments.script, times) for times in (1, LONGER))
        used = shutil.copytree(one["STET_HOME"], Path(scratch) / "used")
        times = browse(one | {"STET_HOME": str(used)})
        for name in ("reader, first visit", "reader", "comparison"):
            detail = f"slowest {max(times[name]):.0f}"
            report(f"Usable {name}, median ms", median(times[name]), 1000, detail)
        for name, limit in (("next note", 50), ("saved note", 150), ("saved edit", 150)):
            detail = f"95th percentile {quantiles(times[name], n=20, method='inclusive')[-1]:.0f}"
            report(f"{name.capitalize()}, median ms", median(times[name]), limit, detail)
        small, large = serve_alone(one), serve_alone(ten)
        for page, figures in small.items():
            for what, value in figures.items():
                most = 1 if what == "queries" else LONGER * NOISE
                detail = f"{value:.0f} and {large[page][what]:.0f}"
                report(f"Growth of {what}, {page}", large[page][what] / value, most, detail)
    return any(missed)


if __name__ == "__main__":
    sys.exit(main())
