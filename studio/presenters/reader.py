"""A version laid out for reading: sections of scenes of lines, with notes beside them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString

from review.anchoring import pieces
from review.highlights import Highlight
from review.models import Verdict
from review.services.threads import Thread
from studio.presenters.markup import block_html
from translation.models import Finding, Waiver
from translation.screenplay.model import Kind
from translation.screenplay.rows import Row, by_section, texts


@dataclass
class Line:
    row: Row
    source: SafeString
    target: SafeString | None
    threads: list[Thread]
    findings: list[tuple[Finding, Waiver | None]]


@dataclass
class Section:
    number: int
    verdicts: list[Verdict] = field(default_factory=list)
    unplaced: list[Thread] = field(default_factory=list)
    findings: list[tuple[Finding, Waiver | None]] = field(default_factory=list)
    scenes: list[list[Line]] = field(default_factory=list)


def lay_out(
    rows: Sequence[Row],
    threads: Iterable[Thread],
    verdicts: Iterable[Verdict],
    findings: Iterable[tuple[Finding, Waiver | None]],
) -> list[Section]:
    grouped = by_section(rows)
    sections = {number: Section(number) for number in grouped}
    for verdict in verdicts:
        sections[verdict.section].verdicts.append(verdict)

    sides = {"source": texts(rows, "source"), "translation": texts(rows, "translation")}
    highlights: dict[tuple[str, int], list[Highlight]] = defaultdict(list)
    beside: dict[int, list[Thread]] = defaultdict(list)
    for thread in sorted(threads, key=lambda thread: thread.anchor.start):
        note, anchor = thread.note, thread.anchor
        if anchor.start_key is None:
            sections[anchor.section].unplaced.append(thread)
            continue
        beside[anchor.start_key].append(thread)
        if anchor.range and thread.is_open:
            for key, start, end in pieces(anchor.range, sides[note.side]):
                highlights[note.side, key].append(Highlight(start, end, note.kind, str(note.pk)))

    found: dict[int | None, list[tuple[Finding, Waiver | None]]] = defaultdict(list)
    for finding, waiver in findings:
        found[finding.key].append((finding, waiver))
        text = sides["translation"].get(finding.key or 0, "")
        if text and not waiver:
            # A finding with no words of its own is about the whole block.
            quote = finding.quote if finding.quote and finding.quote in text else text
            start = text.index(quote)
            mark = Highlight(
                start, start + len(quote), f"gate-{finding.severity}", f"f{finding.pk}"
            )
            highlights["translation", finding.key or 0].append(mark)
    sections[1].findings = found[None]

    for number, section_rows in grouped.items():
        scenes = sections[number].scenes
        for row in section_rows:
            if row.source.kind is Kind.HEADING or not scenes:
                scenes.append([])
            source = block_html(row.source, highlights["source", row.key])
            marks = highlights["translation", row.key]
            target = block_html(row.target, marks) if row.target else None
            scenes[-1].append(Line(row, source, target, beside[row.key], found[row.key]))
    return list(sections.values())
