"""Install Stet as a user would, in a clean environment outside the checkout, and use it.

.venv/bin/python .ci/check_wheel.py          from a wheel of the working tree
.venv/bin/python .ci/check_wheel.py --git    from git+file://, which takes the last commit
"""

import argparse
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import httpx2

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("studio", "agents", "review", "translation")
ASSETS = ("templates", "static")
FONTS = "translation/formats/typeset/fonts/"
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")


def expect(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(complaint)


def build(folder: Path) -> Path:
    subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    wanted = {
        ("studio/" if top in ASSETS else "") + path.relative_to(ROOT).as_posix()
        for top in (*PACKAGES, *ASSETS)
        for path in (ROOT / top).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    expect(names >= wanted, f"The wheel lacks {sorted(wanted - names)}.")
    strays = [name for name in names - wanted if ".dist-info/" not in name]
    expect(not strays, f"The wheel should not have {strays}.")
    for font in (name for name in names if name.endswith(".ttf")):
        family = re.split("[_-]", font.removeprefix(FONTS))[0]
        expect(f"{FONTS}OFL-{family}.txt" in names, f"{font} has no licence beside it.")
    return wheel


def install(source: str, environment: Path) -> Path:
    """Returns the `stet` command."""
    venv.create(environment, with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": environment}))
    subprocess.run([scripts / "python", *PIP, "install", source], check=True)
    return scripts / "stet"


@contextmanager
def listening(*command: str | Path, cwd: Path) -> Iterator[str]:
    """Run a server, and give the address that it prints."""
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            found = (re.search(r"http://\S+", line) for line in process.stdout or ())
            yield next(filter(None, found))[0]
        finally:
            process.terminate()


def translate(stet: Path, folder: Path) -> None:
    """The thorough profile asks the most roles, each with a prompt from the wheel."""
    script = folder / "kịch bản.fountain"
    script.write_bytes((ROOT / "studio/sample/vi.fountain").read_bytes())
    with listening(sys.executable, "-m", "tests.standin", "--port", "0", cwd=ROOT) as address:
        subprocess.run(
            [stet, "translate", script, "--to", "ko", "--profile", "thorough", "--yes"],
            cwd=folder,
            env=os.environ | {"ANTHROPIC_API_KEY": "stand-in", "ANTHROPIC_BASE_URL": address},
            check=True,
        )
    expect((folder / "report.ko.html").exists(), "There is no report.")
    for suffix in ("fountain", "pdf", "docx", "fdx"):
        command: list[str | Path] = [stet, "read", folder / f"script.ko.{suffix}", "--json"]
        read = subprocess.check_output(command, cwd=folder, encoding="utf-8")
        expect(re.search(r'"language":\s*"ko"', read), f"script.ko.{suffix} is not in Korean.")


def browse(stet: Path, folder: Path) -> None:
    with (
        listening(stet, "serve", "--port", "0", "--no-browser", cwd=folder) as link,
        httpx2.Client(follow_redirects=True, trust_env=False, timeout=60) as browser,
    ):
        home = browser.get(link).raise_for_status()
        reader = home.url.join("/translations/1/")
        for code, word in (("en", "Scenes"), ("ko", "씬"), ("vi", "Cảnh")):
            page = browser.get(reader, headers={"Accept-Language": code}).raise_for_status()
            button = re.search(r'data-toggles="scenes"[^>]*>([^<]*)', page.text)
            expect(button and word.lower() in button[1].lower(), f"The reader is not in {code}.")
        waiting = [reader.join(path) for path in re.findall(r'"(/static/[^"]+)"', page.text)]
        fetched = set()
        while waiting:
            asset = browser.get(waiting.pop()).raise_for_status()
            fetched.add(Path(asset.url.path).suffix)
            if asset.url.path.endswith(".css"):
                waiting += map(asset.url.join, re.findall(r'url\("([^"]+)"\)', asset.text))
        expect(fetched >= {".css", ".js", ".ttf"}, f"The reader loaded only {fetched}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--git", action="store_true")
    from_git = parser.parse_args().git
    ours = ("STET_", "ANTHROPIC_", "OPENAI_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
    for name in [name for name in os.environ if name.startswith(ours)]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="stet 대본 ") as scratch:
        folder = Path(scratch)
        os.environ["STET_HOME"] = str(folder / "home")
        source = f"git+{ROOT.as_uri()}" if from_git else str(build(folder))
        stet = install(source, folder / "environment")
        subprocess.run([stet, "--version"], cwd=folder, check=True)
        translate(stet, folder)
        browse(stet, folder)
    print(f"Installed from {'git' if from_git else 'a wheel'}, Stet translates and serves.")


if __name__ == "__main__":
    main()
