"""Fuzz the Fountain, text and number parsers, guided by coverage.

    python -m benchmarks.fuzz [--seconds N] [--seed N] [PARSER ...]

Needs atheris, from benchmarks/requirements.txt. Exits with 1 if anything crashes or hangs.
"""

import math
import os
import re
import subprocess
import sys
import tempfile
import traceback
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LONGEST_INPUT, HANG_SECONDS = 1000, 10


def fuzz_here(name: str, options: list[str]) -> None:
    """libFuzzer takes over the process and ends it, so each parser has one of its own."""
    atheris = import_module("atheris")
    with atheris.instrument_imports(include=["translation"]):
        parse, _ = import_module("benchmarks.parsers").PARSERS[name]
        import_module("translation.formats.lines.interpreter")
        import_module("translation.formats.lines.text")
    places = set()

    def attempt(data: bytes) -> None:
        text = data.decode(errors="ignore")
        try:
            parse(text)
        except Exception as error:
            # Going on finds the other crashes in the same run.
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (where := f"{place.filename}:{place.lineno}") not in places:
                places.add(where)
                print(f"  {error!r} at {where}, from {text!r}", flush=True)

    atheris.Setup([name, *options], attempt)
    atheris.Fuzz()


def fuzz(name: str, pieces: tuple[str, ...], seconds: int, seed: int) -> bool:
    """Whether the parser stood up."""
    with tempfile.TemporaryDirectory() as scratch:
        seeds, words = Path(scratch, "seeds"), Path(scratch, "words")
        seeds.mkdir()
        escaped = ("".join(f"\\x{byte:02x}" for byte in each.encode()) for each in pieces)
        words.write_text("".join(f'"{each}"\n' for each in dict.fromkeys(escaped)), "ascii")
        for number, text in enumerate(examples(name, pieces)):
            (seeds / str(number)).write_bytes(text.encode())
        options = [
            *(f"-dict={words}", f"-max_len={LONGEST_INPUT}", f"-timeout={HANG_SECONDS}"),
            *(f"-max_total_time={seconds}", f"-seed={seed}", f"-artifact_prefix={scratch}{os.sep}"),
        ]
        program = f"import sys, {__spec__.name} as f; f.fuzz_here(sys.argv[1], sys.argv[2:])"
        command = [sys.executable, "-c", program, name, *options, str(seeds)]
        done = subprocess.run(
            command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace"
        )
        hangs = [path.read_bytes() for path in Path(scratch).glob("timeout-*")]
    if totals := re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", done.stderr):
        crashes = len(done.stdout.splitlines())
        print(f"{name}: {int(totals[1]):,} inputs, {totals[2]} branches, {crashes} crashes")
    else:
        print(f"{name}: hung on {hangs[0]!r}" if hangs else f"{name}: {done.stderr[-2000:]}")
    print(done.stdout, end="", flush=True)
    return bool(totals) and not done.stdout


def examples(name: str, pieces: tuple[str, ...]) -> list[str]:
    """Where the search starts: the pieces in rows, and short scripts in each layout."""
    rows = ["".join(pieces[start :: len(pieces) // 6]) for start in range(len(pieces) // 6)]
    if name.startswith("numbers"):
        return rows
    samples = sorted((ROOT / "studio/sample").glob("*.fountain"))
    scene = (
        "{n}   INT. PIER - DAY   {n}\n\nAna waits by the rail, and\nlooks down.   *\n\n"
        "                    ANA\n          Not yet.\n               (MORE)\n\f          {n}.\n\n"
        "                    ANA (CONT'D)\n          Soon.\n\n"
        "        ANA                 BEN\n     Go now.             No, stay.\n\n"
    )
    typed = (
        scene,
        "S#{n}. 부엌 / 낮\n지우\t(웃으며) 가자.\n민수\t그래.\n",
        "CẢNH {n}. BẾP\nLan: Về thôi.\n",
    )
    return [
        *rows,
        *(path.read_text("utf-8")[:400] for path in samples),
        *("".join(each.format(n=n) for n in (1, 2, 3)) for each in typed),
    ]


def main() -> int:
    # Not at the top: `fuzz_here` must be the first to import the parsers, to instrument them.
    from benchmarks.parsers import PARSERS, search_each

    def search(name: str, seconds: float, seed: int) -> bool:
        return fuzz(name, PARSERS[name][1], math.ceil(seconds), seed)

    return search_each(search, __doc__)


if __name__ == "__main__":
    sys.exit(main())
