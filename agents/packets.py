"""All that each role is allowed to see.

A packet is the whitelist: the cold reviewer's has no field that could hold the source, and the
translator's has none for later scenes.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from translation.languages.table import Language
from translation.screenplay.locked import Term
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row
from translation.screenplay.spelling import is_studio_owned


@dataclass(frozen=True)
class Brief:
    source: Language
    target: Language
    purpose: str

    def variables(self) -> dict[str, str]:
        return {
            "source": self.source.name,
            "target": self.target.name,
            "advice": self.target.advice,
            "purpose": self.purpose or "a production script, for the cast and crew to work from",
        }


@dataclass(frozen=True)
class LexiconPacket:
    brief: Brief
    script: tuple[Block, ...]
    wanted: tuple[Term, ...]
    locks: tuple[Term, ...]

    def variables(self) -> dict[str, str]:
        return self.brief.variables()

    def render(self) -> str:
        wanted = (f"[{n} {term.kind}] {term.source}" for n, term in enumerate(self.wanted, 1))
        return _parts(
            script=_script(self.script), locks=_locks(self.locks), items="\n".join(wanted)
        )


@dataclass(frozen=True)
class TranslatorPacket:
    brief: Brief
    section: tuple[Block, ...]
    locks: tuple[Term, ...]
    previous: tuple[Row, ...]

    @property
    def keys(self) -> list[int]:
        """The blocks that take a model's words."""
        return [b.key for b in self.section if not is_studio_owned(b, self.brief.source)]

    def variables(self) -> dict[str, str]:
        return self.brief.variables()

    def render(self) -> str:
        return _parts(
            locks=_locks(self.locks),
            previous_source=_script(row.source for row in self.previous),
            previous_translation=_script(row.target for row in self.previous if row.target),
            source=_script(self.section, set(self.keys)),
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
        return "\n".join([head, *(f"  {_indent(line)}" for line in lines)])


@dataclass(frozen=True)
class ReviserPacket:
    translator: TranslatorPacket
    earlier: tuple[Block, ...]
    notes: tuple[SentNote, ...]
    instruction: str

    def variables(self) -> dict[str, str]:
        return self.translator.variables()

    def render(self) -> str:
        revision = _parts(
            translation=_script(self.earlier, set(self.translator.keys)),
            notes="\n\n".join(note.render() for note in self.notes),
            instruction=_indent(self.instruction),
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
        return _parts(
            script="\n".join(_line(block, block.shown, with_id=True) for block in self.translation)
        )


def _parts(**parts: str) -> str:
    return "\n\n".join(f"<{tag}>\n{text.strip()}\n</{tag}>" for tag, text in parts.items() if text)


def _indent(text: str) -> str:
    """No line of anyone's text starts at the margin, where ids and tags do."""
    return text.replace("\n", "\n    ")


def _locks(terms: Iterable[Term]) -> str:
    return "\n".join(f"{term.kind}: {term.source} = {term.target}" for term in terms)


def _script(blocks: Iterable[Block], with_ids: Collection[int] = ()) -> str:
    return "\n".join(
        _line(block, block.marked + block.suffix, with_id=block.key in with_ids)
        for block in blocks
        if block.text
    )


def _line(block: Block, text: str, *, with_id: bool) -> str:
    """A block laid out enough like a screenplay to be read as one."""
    label = {
        Kind.ACTION: "",
        Kind.DIALOGUE: "",
        Kind.PARENTHETICAL: "",
        Kind.TITLE_PAGE: f"title page, {block.label}",
    }.get(block.kind, block.kind.value)
    if block.kind is Kind.CHARACTER:
        label = "cue, speaking at the same time" if block.dual else "cue"
    tag = " ".join(filter(None, [str(block.key) if with_id else "", label])) or "-"
    spoken = block.kind in (Kind.DIALOGUE, Kind.PARENTHETICAL, Kind.LYRIC)
    return ("  " if spoken else "\n") + f"[{tag}] {_indent(text)}"
