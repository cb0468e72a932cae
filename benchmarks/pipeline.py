"""Time the standard profile against the stand-in, and count its calls and tokens.

    python -m benchmarks.pipeline [SCRIPT]

Each run is a whole `translate` process, with 2 s a call and 48 calls allowed at once.
Exits with 1 if a target is missed.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from translation.formats.options import Options
from translation.formats.readers import read_screenplay
from translation.formats.writers import write_screenplay
from translation.screenplay.model import Screenplay
from translation.screenplay.sections import cut_sections

ROOT = Path(__file__).resolve().parent.parent
FEATURE = ROOT.parent / "shared/corpus/big-fish/script.fountain"
LATENCY, CONCURRENCY = 2, 48
LONGER = 4


class Measured(NamedTuple):
    seconds: float
    calls: Counter[str]
    tokens_in: int
    estimated: tuple[int, ...]
    cached: bool


def translate(script: Path, *to: str, latency: float = LATENCY, faulty: int = 0) -> Measured:
    """`faulty` is how many sections the auditor finds a fault in, until it is corrected."""
    server = import_module("tests.standin").StandIn(latency=latency).start()
    faulted: list[str] = []

    def audit(seen: Any) -> Any:
        reply, texts = seen.usual_reply(), seen.blocks("translation")
        key = reply["sound_actions"][0] if reply["sound_actions"] else None
        if key and not server.requests("arbiter") and len(faulted) < faulty:
            faulted.append(key)
            quotes = {"source_quote": "", "translation_quote": texts[key].split()[0]}
            fault = {"kind": "meaning", "block": key, "comment": "Scripted.", "serious": True}
            reply["findings"].append(fault | quotes)
        return reply

    server.script("auditor", audit)
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {
            "STET_HOME": home,
            "STET_CONCURRENCY": str(CONCURRENCY),
            "ANTHROPIC_API_KEY": "stand-in",
            "ANTHROPIC_BASE_URL": server.url,
        }
        stet = [sys.executable, str(ROOT / "manage.py")]
        subprocess.run([*stet, "requests"], env=environment, check=True, capture_output=True)
        command = [*stet, "translate", str(script), "--yes", "--out", home]
        command += [word for code in to for word in ("--to", code)]
        began = time.perf_counter()
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        seconds = time.perf_counter() - began
    server.stop()
    if done.returncode:
        sys.exit(f"translate exited with {done.returncode}:\n{done.stderr[-1000:]}")
    estimate = re.findall(r"([\d,]+)-([\d,]+) thousand tokens in", done.stderr)[0]
    return Measured(
        seconds,
        Counter(seen.role for seen in server.seen),
        sum(len((seen.system + seen.prompt).encode()) // 4 for seen in server.seen),
        tuple(1000 * int(end.replace(",", "")) for end in estimate),
        all("cache_control" in seen.body["system"][-1] for seen in server.seen),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("script", nargs="?", type=Path, default=FEATURE)
    path = parser.parse_args().script
    script = read_screenplay(path.read_bytes(), path.name)
    sections = len(cut_sections(script.blocks))
    missed = []

    def report(name: str, value: float, limit: float) -> None:
        missed.append(value > limit)
        print(f"{name}: {value:.4g} (at most {limit:.4g}){' MISSED' * missed[-1]}", flush=True)

    one = translate(path, "ko")
    calls = one.calls.total()
    print(f"{sections} sections. Calls: {dict(one.calls)}")
    print(f"Tokens in, at 4 bytes each: {one.tokens_in:,}. Estimated: {one.estimated}")
    report("One language, seconds", one.seconds, (sections + 15) * 2.4)
    report("Two languages, times one", translate(path, "ko", "vi").seconds / one.seconds, 1.3)
    report("Calls", calls, 12 * sections + 25)
    report("Runs with a prefix that is not marked for caching", not one.cached, 0)
    for faulty in (1, sections):
        corrected = translate(path, "ko", faulty=faulty)
        if corrected.calls["reviser"] != faulty:
            sys.exit(f"{faulty} sections should have been corrected: {corrected.calls}")
        print(f"With {faulty} corrected: {corrected.seconds:.1f} s")
        report("  Calls", corrected.calls.total(), 12 * sections + 25 + 4 * faulty)
        more = corrected.calls.total() - corrected.calls["arbiter"] - calls
        report("  More calls a corrected section, besides arbitration", more / faulty, 4)
    with tempfile.TemporaryDirectory() as folder:
        longer = Path(folder) / "longer.fountain"
        repeated = Screenplay(script.blocks * LONGER, script.title_page, script.language)
        longer.write_bytes(write_screenplay(repeated, ".fountain", Options()))
        growth = translate(longer, "ko", latency=0).tokens_in / one.tokens_in
    report(f"Tokens in at {LONGER} times the length, times", growth, LONGER * 1.1)
    return any(missed)


if __name__ == "__main__":
    sys.exit(main())
