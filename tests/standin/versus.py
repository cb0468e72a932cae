"""The baseline, and a judge whose taste is arbitrary but does not depend on the order."""

import re
import zlib

from tests.standin.reading import numbered, part, pseudo, target_of


def baseline(system, prompt):
    """Each word is doubled first, so that its lines differ from the translator's."""
    source = numbered(part(prompt, "screenplay"))
    doubled = {key: re.sub(r"[^\W\d_]+", r"\g<0>\g<0>", text) for key, text in source.items()}
    language = target_of(system)
    return {"blocks": [{"id": key, "text": pseudo(t, language)} for key, t in doubled.items()]}


def pairs_in(prompt):
    """As {number: (A's line, B's line)}."""
    found = {}
    for scene in re.findall(r"(?ms)^<scene>\n(.*?)\n</scene>$", prompt):
        a, b = numbered(part(scene, "A")), numbered(part(scene, "B"))
        found |= {number: (a[number], b[number]) for number in a}
    return found


def preferring(better):
    """A reply in which `better(a, b)` decides each pair."""

    def reply(system, prompt):
        lines = [
            {
                "id": number,
                "reason": "A stand-in.",
                "better": better(*pair),
                "leaves_out": "neither",
            }
            for number, pair in pairs_in(prompt).items()
        ]
        return {"lines": lines}

    return reply


REPLIES = {
    "baseline": baseline,
    "versus_judge": preferring(
        lambda a, b: "A" if zlib.crc32(a.encode()) > zlib.crc32(b.encode()) else "B"
    ),
}
