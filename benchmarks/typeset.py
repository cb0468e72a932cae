"""Time Fountain to PDF as a whole process, beside screenplain, and at ten times the length.

    pip install -r benchmarks/requirements.txt
    python benchmarks/typeset.py [SCRIPT.fountain]

Exits with 1 if a target is missed.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pypdfium2

ROOT = Path(__file__).resolve().parent.parent
FEATURE = ROOT.parent / "shared/corpus/big-fish/script.fountain"
MOST_OF_SCREENPLAIN = 0.7
MOST_FOR_TEN_TIMES = 12


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("script", nargs="?", type=Path, default=FEATURE)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument(
        "--screenplain",
        default=shutil.which("screenplain", path=Path(sys.executable).parent) or "screenplain",
        help="its executable, if it is in another environment",
    )
    arguments = parser.parse_args()
    if not arguments.script.is_file():
        parser.error(f"{arguments.script} is not there. Name a Fountain file.")
    if not shutil.which(arguments.screenplain):
        parser.error("screenplain is missing. Install benchmarks/requirements.txt.")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        longer = folder / "longer.fountain"
        longer.write_bytes(b"\n\n".join([arguments.script.read_bytes()] * 10))
        convert = [sys.executable, ROOT / "manage.py", "convert"]
        commands = {
            "screenplain": [arguments.screenplain, arguments.script, folder / "peer.pdf"],
            "stet": [*convert, arguments.script, folder / "stet.pdf"],
            "stet, ten times": [*convert, longer, folder / "longer.pdf"],
        }
        seconds = measure(commands, arguments.runs)
        for label, command in commands.items():
            with pypdfium2.PdfDocument(command[-1]) as pdf:
                print(f"{label:16} {seconds[label]:6.2f} s {len(pdf):6} pages")

    met = [
        report(
            "of screenplain's time", seconds["stet"] / seconds["screenplain"], MOST_OF_SCREENPLAIN
        ),
        report("for ten times", seconds["stet, ten times"] / seconds["stet"], MOST_FOR_TEN_TIMES),
    ]
    return 0 if all(met) else 1


def measure(commands: dict[str, list[str | Path]], runs: int) -> dict[str, float]:
    """Median wall time. Commands take turns, so that a busy spell slows them all alike."""
    times: dict[str, list[float]] = {label: [] for label in commands}
    for _ in range(runs + 1):
        for label, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            times[label].append(time.perf_counter() - start)
    # The first round compiles bytecode and fills the disk cache.
    return {label: median(taken[1:]) for label, taken in times.items()}


def report(label: str, ratio: float, most: float) -> bool:
    print(f"{ratio:5.2f} {label} (at most {most}): {'met' if ratio <= most else 'MISSED'}")
    return ratio <= most


if __name__ == "__main__":
    sys.exit(main())
