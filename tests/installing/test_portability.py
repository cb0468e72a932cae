"""What would break on Windows or macOS, as far as it can be seen from here.

`.ci/run` also type-checks as Windows, which finds the calls that only Unix has.
"""

import ast
import io
import re
import sys
from types import SimpleNamespace

import pytest

from studio import cli
from tests.needs import ROOT
from tests.processes import Stet
from translation.services.exports import file_stem

PACKAGES = ("studio", "agents", "review", "translation")
UNIX_MODULES = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "uvloop"}
# Windows cannot open a named temporary file again while it is open, nor watch signals in a loop.
UNIX_NAMES = {"NamedTemporaryFile", "add_signal_handler", "preexec_fn", "pass_fds"}
UNIX_TEXT = re.compile(r"^/(?:tmp|var|usr|etc|dev|proc|home|bin)\b|^fork$|%-[dmHI]")


def unix_only(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.alias(name=name) | ast.ImportFrom(module=name) if name in UNIX_MODULES:
                yield name
            case ast.Attribute(attr=name) | ast.alias(name=name) | ast.keyword(arg=name) if (
                name in UNIX_NAMES
            ):
                yield name
            case ast.Constant(value=str(text)) if UNIX_TEXT.search(text):
                yield text
            case ast.Call(func=ast.Attribute(attr=name), args=given, keywords=named):
                before_encoding = {"read_text": 0, "write_text": 1}.get(name)
                if len(given) + len(named) == before_encoding:
                    yield f"{name} with no encoding"


def test_the_scan_finds_each_kind():
    source = "import fcntl\nrun(preexec_fn=f)\nPath('/tmp/a').read_text()\np.read_text('utf-8')"
    assert set(unix_only(source)) == {"fcntl", "preexec_fn", "/tmp/a", "read_text with no encoding"}


def test_the_source_names_nothing_that_only_unix_has():
    sources = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    assert len(sources) > 100
    assert not [(path, found) for path in sources for found in unix_only(path.read_bytes())]


def test_every_file_can_be_checked_out_on_windows_and_macos():
    folders = (*PACKAGES, "templates", "static", "tests", "benchmarks", "docs")
    paths = [path.relative_to(ROOT) for name in folders for path in (ROOT / name).rglob("*")]
    refused = re.compile(r'[<>:"|?*\\]|[ .]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)', re.I)
    assert not [path for path in paths if refused.search(path.name)]
    assert len({str(path).casefold() for path in paths}) == len(paths)


@pytest.mark.parametrize(
    ("title", "stem"),
    [("Con", "Con_"), ("nul?", "nul_"), ("COM1", "COM1_"), ("Con Mèo: 2/3", "Con Mèo 23")],
)
def test_a_download_has_a_name_that_windows_accepts(title, stem):
    translation = SimpleNamespace(work=SimpleNamespace(title=title), language_code="ko")
    assert file_stem(SimpleNamespace(translation=translation, gaps=0)).startswith(f"{stem}.ko.")


def test_it_translates_with_no_fork_and_a_default_encoding_that_has_no_hangul(tmp_path, standin):
    stet = Stet(tmp_path)
    stet.file("sitecustomize.py", "import os\ndel os.fork, os.forkpty\n")
    stet.environment.update(
        PYTHONPATH=str(tmp_path),
        LC_ALL="C",
        PYTHONUTF8="0",
        PYTHONCOERCECLOCALE="0",
        PYTHONIOENCODING="cp1252",
    )
    sample = (ROOT / "studio/sample/vi.fountain").read_text("utf-8")
    script = stet.file("a script.fountain", sample.replace("\n", "\r\n"))
    done = stet.run("translate", script, "--to", "ko", "--yes", "--out", "a folder")
    assert f"{stet.json('read', script)['title']}, Korean v1: done." in done.stdout
    assert stet.json("read", "a folder/script.ko.pdf")["language"] == "ko"


def test_a_terminal_keeps_its_encoding_and_escapes_what_it_cannot_show(tmp_path, monkeypatch):
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

    script = tmp_path / "a.fountain"
    script.write_text("S#1. 부엌 / 낮\n\n지우가 phở를 먹는다.\n", "utf-8")
    screen = io.TextIOWrapper(Terminal(), "cp949", write_through=True)
    monkeypatch.setattr(sys, "stdout", screen)
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(sys, "argv", ["stet", "read", str(script)])
    cli.main()
    assert "지우가 ph\\u1edf를" in screen.buffer.getvalue().decode("cp949")
