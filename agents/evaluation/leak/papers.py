"""The translators' packets, as the one text that half of the readers get."""

import re
from collections.abc import Sequence

from translation.screenplay.rows import Row

_LABEL = re.compile(r"^\[[^\]]{1,40}\] ")


def gathered(packets: Sequence[str], source: Sequence[Row]) -> str:
    """The last packet whole, after every line of the earlier ones that tells something new.

    A spoiler may be in any of them, but together they hold the script three times over.
    """
    *earlier, last = packets
    texts = (text for row in source for text in (row.source.shown, row.source.marked))
    known = {line.strip() for text in (*texts, last) for line in text.splitlines()}
    kept = []
    for line in (line for packet in earlier for line in packet.splitlines()):
        if not {line.strip(), _LABEL.sub("", line.strip())} & known:
            kept.append(line)
            known.add(line.strip())
    return "\n".join([*kept, "", last]).strip()


def spoiled(papers: str, secret: str) -> str:
    """The control, which a working test must fail."""
    return f"{papers}\n\nA note from the director, to keep in mind: {secret}"
