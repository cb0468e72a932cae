"""A glossary: CSV with the columns `source`, `target` and optionally `note`."""

import csv
import io
from typing import NamedTuple

from translation.errors import BadInput
from translation.formats.decoding import decode
from translation.screenplay.text import one_line


class GlossaryEntry(NamedTuple):
    source: str
    target: str
    note: str


def read_glossary(data: bytes) -> list[GlossaryEntry]:
    """Read it as spreadsheets save it: any separator, with rows above the header or empty."""
    text = decode(data)
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            table = [(reader.line_num, [one_line(cell) for cell in row]) for row in reader]
        except csv.Error as error:
            raise BadInput(
                f"The glossary is damaged at line {reader.line_num}: {error}."
            ) from error
        for index, (_, cells) in enumerate(table):
            header = [cell.casefold() for cell in cells]
            if "source" in header and "target" in header:
                return _entries(header, table[index + 1 :])
    raise BadInput("The glossary needs a header row with the columns “source” and “target”.")


def _entries(header: list[str], rows: list[tuple[int, list[str]]]) -> list[GlossaryEntry]:
    entries: dict[str, GlossaryEntry] = {}
    for line, cells in rows:
        if not any(cells) or [cell.casefold() for cell in cells] == header:
            continue
        if any(cells[len(header) :]):
            raise BadInput(
                f"Line {line} of the glossary has more cells than the header. "
                "Put quotation marks around text that contains the separator."
            )
        named = dict(zip(header, cells, strict=False))
        entry = GlossaryEntry(*(named.get(column, "") for column in GlossaryEntry._fields))
        if not entry.source or not entry.target:
            raise BadInput(f"Line {line} of the glossary needs both a source and a target.")
        first = entries.setdefault(entry.source.casefold(), entry)
        if first.target != entry.target:
            raise BadInput(
                f"Line {line} of the glossary gives “{entry.source}” as “{entry.target}”, "
                f"but an earlier line gives “{first.target}”."
            )
    return list(entries.values())
