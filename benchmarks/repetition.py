"""Look for long, repetitive texts on which a parser's time grows faster than their length.

    python -m benchmarks.repetition [--seconds N] [--seed N] [PARSER ...]

Exits with 1 if it finds one, or a crash. A profiling timer names the slow line, so it needs Unix.
"""

import gc
import random
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from types import FrameType
from typing import NamedTuple

from benchmarks.parsers import PARSERS, search_each

LENGTHS = (1_250, 5_000, 20_000, 80_000)
STEEP = 7
"""Four times the length costs 4 times as much if the work is linear, and 16 if it is quadratic."""
TICK_SECONDS, MOST_TICKS = 0.02, 100
NUMBER, NAME = "{num}", "{NAM}"
"""These differ at each repetition, since a thousand speakers are not one speaker over again."""
_LETTERS = str.maketrans("0123456789", "ABCDEFGHIK")
_COUNTED = (NUMBER, f"{NUMBER} ", f"{NUMBER}. ", NAME, f"\n{NAME}\t", f"\n\n{NAME}\n")
_SETTINGS = ("", "A", ".A", "@A", "INT. PIER - DAY\n\nANA\n", "S#1. 부엌 / 낮\n\n지우\t")
_ENDINGS = ("", "", "a", "a\n\fINT. PIER - DAY\n\nANA\nHi.\n")


class Shape(NamedTuple):
    before: str
    repeated: str
    after: str

    def text(self, length: int) -> str:
        times = range(1, length // len(self.repeated))
        middle = (self.repeated.replace(NUMBER, str(n)).replace(NAME, _name(n)) for n in times)
        return self.before + "".join(middle) + self.after


def _name(number: int) -> str:
    return str(number).translate(_LETTERS)


class OutOfTime(BaseException):
    pass


def timed(parse: Callable[[str], None], text: str) -> tuple[float, Counter[str]]:
    """Processor time, and the lines of ours where it went."""
    places: Counter[str] = Counter()

    def tick(_: int, frame: FrameType | None) -> None:
        while frame and not frame.f_globals.get("__name__", "").startswith("translation."):
            frame = frame.f_back
        places[f"{frame.f_globals['__name__']}:{frame.f_lineno}" if frame else ""] += 1
        if places.total() > MOST_TICKS:
            raise OutOfTime

    signal.signal(signal.SIGPROF, tick)
    began = time.thread_time()
    signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)
    try:
        parse(text)
    except OutOfTime:
        return float("inf"), places
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.thread_time() - began, places


def fault_in(parse: Callable[[str], None], shape: Shape) -> str:
    """Lengthen the text for as long as its time grows steeply."""
    before = 0.0
    for length in LENGTHS:
        try:
            seconds, places = timed(parse, shape.text(length))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            return f"{type(error).__name__} at {place.filename}:{place.lineno}"
        if seconds < before * STEEP:
            return ""
        if seconds > TICK_SECONDS * MOST_TICKS:
            break
        before = seconds
    return f"Slow at {places.most_common(1)[0][0]}" if places else ""


def search(name: str, seconds: float, seed: int) -> bool:
    (parse, pieces), chance = PARSERS[name], random.Random(f"{name} {seed}")

    def some(*counts: int) -> str:
        return "".join(chance.choices(pieces, k=chance.choice(counts)))

    parse(_SETTINGS[-1])  # What is imported or compiled on first use must not be timed.
    faults: dict[str, Shape] = {}
    end, tried = time.process_time() + seconds, 0
    while time.process_time() < end:
        repeated = chance.choice(_COUNTED) * (tried % 3 == 0) + some(1, 1, 2, 2, 3)
        before, after = chance.choice(_SETTINGS), chance.choice(_ENDINGS)
        shape = Shape(before + some(0, 1, 2), repeated, some(0, 1, 2) + after)
        tried += 1
        if fault := fault_in(parse, shape):
            faults.setdefault(fault, shape)
        gc.collect(0)
    print(f"{name}: {tried:,} shapes, {len(faults)} faults", flush=True)
    for fault, shape in faults.items():
        print(f"  {fault}, from {shape}", flush=True)
    return not faults


def main() -> int:
    # A full collection in the middle of a timing would look like steep growth.
    gc.disable()
    return search_each(search, __doc__)


if __name__ == "__main__":
    sys.exit(main())
