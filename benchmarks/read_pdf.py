"""Time reading a PDF as a whole process, beside pypdfium2 alone, and at ten times the pages.

    python -m benchmarks.read_pdf [SCRIPT.pdf]

A Fountain or FDX file of the same name is timed too. Exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import pypdfium2

from benchmarks.typeset import MOST_FOR_TEN_TIMES, ROOT, measure, report

FEATURE = ROOT.parent / "shared/corpus/big-fish/script.pdf"
MOST_OF_PYPDFIUM2 = 3
LIST_CHARACTERS = """
import sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    text = page.get_textpage()
    characters = list(zip(text.get_text_range(), map(text.get_charbox, range(text.count_chars()))))
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("script", nargs="?", type=Path, default=FEATURE)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    if not arguments.script.is_file():
        parser.error(f"{arguments.script} is not there. Name a PDF.")

    with tempfile.TemporaryDirectory() as folder:
        longer = Path(folder) / "longer.pdf"
        pages = repeat(arguments.script, longer, times=10)
        read = [sys.executable, ROOT / "manage.py", "read", "--json"]
        commands = {
            "pypdfium2": [sys.executable, "-c", LIST_CHARACTERS, arguments.script],
            "stet": [*read, arguments.script],
            "stet, ten times": [*read, longer],
        }
        for suffix in (".fountain", ".fdx"):
            if (twin := arguments.script.with_suffix(suffix)).is_file():
                commands[f"stet, {suffix}"] = [*read, twin]
        seconds = measure(commands, arguments.runs)
    for label in seconds:
        count = 10 * pages if label == "stet, ten times" else pages
        print(f"{label:16} {seconds[label]:6.2f} s {count:6} pages")

    met = [
        report("of pypdfium2's time", seconds["stet"] / seconds["pypdfium2"], MOST_OF_PYPDFIUM2),
        report("for ten times", seconds["stet, ten times"] / seconds["stet"], MOST_FOR_TEN_TIMES),
    ]
    return 0 if all(met) else 1


def repeat(source: Path, target: Path, *, times: int) -> int:
    """Write a PDF's pages several times over, and return how many it has."""
    with pypdfium2.PdfDocument(source) as pdf, pypdfium2.PdfDocument.new() as longer:
        for _ in range(times):
            longer.import_pages(pdf)
        longer.save(target)
        return len(pdf)


if __name__ == "__main__":
    sys.exit(main())
