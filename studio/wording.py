"""Show finished English in the viewer's language, by finding the phrases that it was made from.

Matching uses no pattern that can backtrack, and its work is capped by the limits below.
"""

import gettext
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from string import Formatter
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import get_language

DOMAIN = "phrases"
_LONGEST_TEXT = 4000
_MOST_PARTS = 40
_MOST_SENTENCES_IN_A_PHRASE = 5
_MOST_ATTEMPTS = 1000
_DEEPEST = 4
# Fewer fixed characters than this could stand in any text, so they prove nothing by themselves.
_TELLING = 16
_UNMISTAKABLE = 30
_SENTENCE_BREAK = re.compile(r"(?:(?<=[.?!])|(?<=[.?!][”)]))\s")
_LIST_BREAK = re.compile(r"[,;] ")
_QUOTATION_MARK = re.compile("[“”]")
_NUMBER = re.compile(r"-?[A-Z$]{0,2}\d\S*")


class Reading(NamedTuple):
    explained: int
    """How many of the English characters the phrases account for. The best reading has most."""
    text: str


@dataclass(frozen=True)
class Template:
    fixed: tuple[str, ...]
    """The English around the values: one more piece than there are names."""
    names: tuple[str, ...]
    numbers: frozenset[str]
    translation: tuple[tuple[str, str | None], ...]

    @classmethod
    def parse(cls, english: str, translation: str) -> "Template":
        fixed, names, numbers = [""], [], {"count", "number"}
        for literal, name, spec, _ in Formatter().parse(english):
            fixed[-1] += literal
            if name:
                fixed.append("")
                names.append(name)
                numbers |= {name} if spec else set()
        pieces = tuple((literal, name) for literal, name, _, _ in Formatter().parse(translation))
        return cls(tuple(fixed), tuple(names), frozenset(numbers), pieces)

    @cached_property
    def is_fragment(self) -> bool:
        """Such as `one of {choices}`, which anybody's sentence might resemble."""
        takes_any = any(not name.endswith("_") and name not in self.numbers for name in self.names)
        is_bounded = "“" in self.fixed[0] or self.fixed[-1].endswith(".")
        return takes_any and not is_bounded and sum(map(len, self.fixed)) < _UNMISTAKABLE

    @cached_property
    def is_label(self) -> bool:
        """Such as `Options: {ways}`: a fragment, but one that can open a text."""
        return self.fixed[0][:1].isupper() and self.fixed[-2].endswith(": ")

    def values(self, text: str) -> dict[str, str] | None:
        first, *between, last = self.fixed
        start, end = len(first), len(text) - len(last)
        if start > end or not text.startswith(first) or not text.endswith(last):
            return None
        quoted, found = _quoted(text) if between else b"", []
        for piece in between:
            at = text.find(piece, start, end)
            while at >= 0 and quoted[at]:
                at = text.find(piece, at + 1, end)
            if at < 0:
                return None
            found.append(text[start:at])
            start = at + len(piece)
        values = dict(zip(self.names, [*found, text[start:end]], strict=True))
        numbers = (values[name] for name in self.numbers & values.keys())
        return values if all(map(_NUMBER.fullmatch, numbers)) else None

    def fill(self, values: Mapping[str, str]) -> str:
        return "".join(fixed + (values[name] if name else "") for fixed, name in self.translation)


class Phrasebook:
    def __init__(self, translations: Mapping[str, str]) -> None:
        self.whole: dict[str, str] = {}
        self.templates: list[tuple[str, Template]] = []
        for english, translation in translations.items():
            template = Template.parse(english, translation)
            if template.names:
                self.templates.append((max(template.fixed, key=len), template))
            else:
                self.whole[english] = translation
        # A label is lowered where it stands inside a sentence.
        self.whole = {key.lower(): text.lower() for key, text in self.whole.items()} | self.whole

    def translate(self, text: str) -> str:
        if text in self.whole or len(text) > _LONGEST_TEXT:
            return self.whole.get(text, text)
        likely = [template for clue, template in self.templates if clue in text]
        return _Search(self.whole, likely).read(text, 0).text


class _Search:
    """The search for the best reading of one text."""

    def __init__(self, whole: Mapping[str, str], templates: Sequence[Template]) -> None:
        self.whole, self.templates, self.attempts = whole, templates, 0

    def read(self, text: str, depth: int) -> Reading:
        if text in self.whole:
            return Reading(len(text), self.whole[text])
        if depth > _DEEPEST:
            return Reading(0, text)
        reading = self._joined(text, _SENTENCE_BREAK, _MOST_SENTENCES_IN_A_PHRASE, depth)
        if depth and _LIST_BREAK.search(text):
            listed = self._joined(text, _LIST_BREAK, 1, depth)
            return listed if listed.explained > reading.explained else reading
        return reading

    def _joined(self, text: str, joint: re.Pattern[str], reach: int, depth: int) -> Reading:
        """Divide the text at joints into the phrases that explain most of it."""
        quoted = _quoted(text)
        joints = [found for found in joint.finditer(text) if not quoted[found.start()]]
        joints = joints[:_MOST_PARTS]
        starts = [0, *(found.end() for found in joints)]
        ends = [*(found.start() for found in joints), len(text)]
        glue = [*(found[0] for found in joints), ""]
        rest = {len(starts): Reading(0, "")}
        for first in reversed(range(len(starts))):
            options = [(first, Reading(0, text[starts[first] : ends[first]]))]
            for last in reversed(range(first, min(first + reach, len(starts)))):
                part = text[starts[first] : ends[last]]
                options += [(last, reading) for reading in self._readings(part, depth)]
            last, best = max(options, key=lambda o: o[1].explained + rest[o[0] + 1].explained)
            after = rest[last + 1]
            rest[first] = Reading(
                best.explained + after.explained, best.text + glue[last] + after.text
            )
        return rest[0]

    def _readings(self, text: str, depth: int) -> Iterator[Reading]:
        if text in self.whole:
            yield Reading(len(text), self.whole[text])
            return
        if text.endswith("."):
            # Some phrases are given their full stop by whoever uses them.
            yield from (Reading(n, f"{said}.") for n, said in self._filled(text[:-1], depth))
        yield from self._filled(text, depth)

    def _filled(self, text: str, depth: int) -> Iterator[Reading]:
        for template in self.templates:
            self.attempts += text.startswith(template.fixed[0]) and text.endswith(
                template.fixed[-1]
            )
            if self.attempts > _MOST_ATTEMPTS:
                return
            values = template.values(text)
            if values is None or (not depth and template.is_fragment and not template.is_label):
                continue
            inner = {n: self.read(v, depth + 1) for n, v in values.items() if n.endswith("_") and v}
            explained = sum(map(len, template.fixed))
            if explained < _TELLING and not all(each.explained for each in inner.values()):
                continue
            explained += sum(each.explained for each in inner.values())
            tail = template.names[-1]
            if not (template.is_fragment or template.fixed[-1] or tail in inner):
                # Nothing marks the end of these words, so no later sentence is taken out of them.
                explained += len(values[tail]) * bool(_SENTENCE_BREAK.search(values[tail]))
            yield Reading(explained, template.fill(values | {n: r.text for n, r in inner.items()}))


def _quoted(text: str) -> bytearray:
    """Which characters stand between quotation marks, where the words are somebody else's."""
    inside, opened, pairs = bytearray(len(text) + 1), [], {}
    for mark in _QUOTATION_MARK.finditer(text):
        if mark[0] == "“":
            opened.append(mark.end())
        elif opened:
            pairs[opened.pop()] = mark.start()
    covered = 0
    for start, end in sorted(pairs.items()):
        if start > covered:
            inside[start:end], covered = b"\1" * (end - start), end
    return inside


@cache
def phrasebook(language: str) -> Phrasebook | None:
    found = gettext.translation(DOMAIN, settings.LOCALE_PATHS[0], [language], fallback=True)
    # gettext has no public way to list a catalogue. Django's own views read this attribute too.
    entries: dict[str, str] = getattr(found, "_catalog", {})
    return Phrasebook({key: text for key, text in entries.items() if key}) if entries else None


def worded(text: object) -> str:
    """Stet's own English in the viewer's language. What it does not know stays as it is."""
    book = phrasebook(get_language() or settings.LANGUAGE_CODE)
    return book.translate(str(text)) if book else str(text)
