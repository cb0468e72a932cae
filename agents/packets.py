"""All that each role is allowed to see.

A packet is the whitelist: the cold reviewer's has no field that could hold the source, and the
translator's has none for later scenes.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from agents import layout
from translation.languages import get_language
from translation.languages.table import Language
from translation.screenplay.brief import ITEMS, reader_of, wording
from translation.screenplay.locked import Term
from translation.screenplay.model import Block
from translation.screenplay.rows import Row
from translation.screenplay.spelling import is_studio_owned


@dataclass(frozen=True)
class Brief:
    source: Language
    target: Language
    answers: Mapping[str, str]

    def variables(self) -> dict[str, str]:
        answers = {"purpose": ITEMS["purpose"].example, **self.answers}
        told = (name for name in ITEMS if name in answers and ITEMS[name].for_models)
        return {
            "source": self.source.name,
            "target": self.target.name,
            "advice": self.target.advice,
            "brief": "\n".join(f"- {ITEMS[n].label}: {wording(n, answers[n])}" for n in told),
            "reader": get_language(reader_of(answers)).name,
        }


@dataclass(frozen=True)
class Briefed:
    brief: Brief

    def variables(self) -> dict[str, str]:
        return self.brief.variables()


@dataclass(frozen=True)
class Candidate:
    """Something in the source that may need a lock."""

    kind: str
    source: str
    note: str = ""


@dataclass(frozen=True)
class SourceOnly:
    """The glossary serves every target language, so its roles are told of none."""

    language: Language

    def variables(self) -> dict[str, str]:
        return {"source": self.language.name}


@dataclass(frozen=True)
class ExtractorPacket(SourceOnly):
    script: tuple[Block, ...]

    def render(self) -> str:
        return layout.parts(script=layout.script(self.script))


@dataclass(frozen=True)
class EditorPacket(SourceOnly):
    candidates: tuple[Candidate, ...]

    def render(self) -> str:
        return layout.parts(candidates=_numbered(self.candidates))


@dataclass(frozen=True)
class LexiconPacket(Briefed):
    script: tuple[Block, ...]
    wanted: tuple[Candidate, ...]
    locks: tuple[Term, ...]

    def render(self) -> str:
        return layout.parts(
            script=layout.script(self.script),
            locks=layout.locks(self.locks, self.script),
            items=_numbered(self.wanted),
        )


@dataclass(frozen=True)
class Explainable:
    id: int
    kind: str
    source: str
    spellings: tuple[str, ...]
    """The target, then the alternatives."""
    reason: str
    query: str


@dataclass(frozen=True)
class ExplainerPacket(Briefed):
    locks: tuple[Explainable, ...]

    def render(self) -> str:
        lines = (
            f"[{lock.id} {lock.kind}] {lock.source}\n    Spellings: {' | '.join(lock.spellings)}"
            f"\n    Reason: {lock.reason}\n    Query: {lock.query}"
            for lock in self.locks
        )
        return layout.parts(items="\n".join(lines))


@dataclass(frozen=True)
class RulePacket(Briefed):
    vocabulary: str
    cast: tuple[str, ...]
    sentence: str

    def render(self) -> str:
        return layout.parts(
            vocabulary=self.vocabulary, cast="\n".join(self.cast), sentence=self.sentence
        )


@dataclass(frozen=True)
class TranslatorPacket(Briefed):
    section: tuple[Block, ...]
    locks: tuple[Term, ...]
    rules: tuple[str, ...]
    previous: tuple[Row, ...]

    @property
    def keys(self) -> list[int]:
        """The blocks that take a model's words."""
        return [b.key for b in self.section if not is_studio_owned(b, self.brief.source)]

    def render(self) -> str:
        return layout.parts(
            rules="\n".join(map(layout.indent, self.rules)),
            locks=layout.locks(self.locks, self.section),
            previous_source=layout.script(row.source for row in self.previous),
            previous_translation=layout.script(row.target for row in self.previous if row.target),
            source=layout.script(self.section, set(self.keys)),
        )


@dataclass(frozen=True)
class SentNote:
    id: int
    block: int | None
    where: str
    kind: str
    quote: str
    comment: str
    author_role: str
    by_person: bool
    replies: tuple[str, ...]

    def render(self) -> str:
        author = f"the {self.author_role}, a person" if self.by_person else f"a {self.author_role}"
        lines = [f"Quote: {self.quote}", f"Comment: {self.comment}", *self.replies]
        head = f"Note {self.id} ({self.kind}), from {author}, {self.where}"
        return "\n".join([head, *(f"  {layout.indent(line)}" for line in lines)])


@dataclass(frozen=True)
class ReviserPacket:
    translator: TranslatorPacket
    earlier: tuple[Block, ...]
    notes: tuple[SentNote, ...]
    instruction: str

    def variables(self) -> dict[str, str]:
        return self.translator.variables()

    def render(self) -> str:
        revision = layout.parts(
            translation=layout.script(self.earlier, set(self.translator.keys)),
            notes="\n\n".join(note.render() for note in self.notes),
            instruction=layout.indent(self.instruction),
        )
        return f"{self.translator.render()}\n\n{revision}"


@dataclass(frozen=True)
class ColdPacket:
    language: Language
    focus: str
    translation: tuple[Block, ...]

    def variables(self) -> dict[str, str]:
        return {"target": self.language.name, "focus": self.focus}

    def render(self) -> str:
        # Quotes are matched against plain text, so this reader gets no emphasis marks.
        lines = (layout.line(block, block.shown, with_id=True) for block in self.translation)
        return layout.parts(script="\n".join(lines))


def _numbered(candidates: tuple[Candidate, ...]) -> str:
    return "\n".join(
        f"[{number} {item.kind}] {item.source}" + (f"\n    ({item.note})" if item.note else "")
        for number, item in enumerate(candidates, 1)
    )
