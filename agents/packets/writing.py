"""Packets for the roles that write the script."""

from dataclasses import dataclass, replace

from agents import layout
from agents.packets.base import Briefed
from translation.screenplay.locked import Term
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row, printed_blocks
from translation.screenplay.spelling import is_studio_owned

_LABELS = (Kind.HEADING, Kind.CHARACTER)
_TO_WRITE = "(yours to write)"
_NEW_DRAFT = (
    "The writer has sent a new draft, and <source> holds only the scenes that changed, which "
    "need not follow one another. <kept_translation> is what stays of their translation: write "
    "the numbered blocks so that they fit it, in its voices and forms of address. Words may have "
    "been moved between the blocks of a speech, so make the whole speech say what its source says, "
    "with nothing missing or said twice. Where <earlier> has a block's former translation, change "
    "only what the new source calls for, above all if a person wrote it."
)


@dataclass(frozen=True)
class Context:
    """The little that a translator is told besides the text. None of it comes from later on."""

    answers: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    intents: tuple[str, ...] = ()
    neighbours: tuple[str, ...] = ()
    precedents: tuple[str, ...] = ()
    ledger: tuple[str, ...] = ()
    handoff: str = ""

    def render(self) -> str:
        lists = {
            "The producer's answers": self.answers,
            "Words that carry weight": self.keep,
            "What each scene is doing": self.intents,
            "Around this section": self.neighbours,
            "Learned on earlier films": self.precedents,
            "True so far": self.ledger,
        }
        return "\n".join(f"{name}:\n{layout.items(said)}" for name, said in lists.items() if said)


@dataclass(frozen=True)
class Earlier:
    """A block as it was before a new draft reworded it."""

    key: int
    source: str
    translation: str
    by_person: bool

    def render(self) -> str:
        who = "A person's translation" if self.by_person else "Its translation"
        lines = (f"The source was: {self.source}", f"{who} was: {self.translation}")
        return "\n".join([f"Block {self.key}", *(f"  {layout.indent(line)}" for line in lines)])


@dataclass(frozen=True)
class TranslatorPacket(Briefed):
    section: tuple[Block, ...]
    locks: tuple[Term, ...]
    rules: tuple[str, ...]
    previous: tuple[Row, ...]
    context: Context = Context()
    kept: frozenset[int] = frozenset()
    """For a new draft, the blocks whose translation stays."""
    standing: tuple[Block, ...] = ()
    """The section with those translations, and the source where there is none yet."""
    earlier: tuple[Earlier, ...] = ()

    @property
    def keys(self) -> list[int]:
        """The blocks that take a model's words."""
        open_blocks = (block for block in self.section if block.key not in self.kept)
        return [b.key for b in open_blocks if not is_studio_owned(b, self.brief.source)]

    def render(self) -> str:
        keys = set(self.keys)
        standing = (
            replace(block, text=_TO_WRITE, spans=()) if block.key in keys else block
            for block in self.standing
        )
        request = layout.parts(
            rules="\n".join(map(layout.indent, self.rules)),
            locks=layout.locks(self.locks, self.section),
            context=self.context.render(),
            previous_source=layout.script(row.source for row in self.previous),
            previous_translation=layout.script(row.target for row in self.previous if row.target),
            handoff=layout.indent(self.context.handoff),
            source=layout.script(self.section, keys),
            kept_translation=layout.script(standing, keys),
            earlier="\n".join(each.render() for each in self.earlier),
        )
        return f"{request}\n\n{_NEW_DRAFT}" if self.standing else request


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
    frozen: frozenset[int] = frozenset()

    @property
    def keys(self) -> list[int]:
        """The translator's blocks, and the target-only ones that are neither cue nor heading."""
        sourced = {block.key for block in self.translator.section}
        added = (b for b in self.earlier if b.key not in sourced and b.kind not in _LABELS)
        keys = [*self.translator.keys, *(block.key for block in added)]
        return [key for key in keys if key not in self.frozen]

    def variables(self) -> dict[str, str]:
        return self.translator.variables()

    def render(self) -> str:
        revision = layout.parts(
            translation=layout.script(self.earlier, set(self.keys)),
            notes="\n\n".join(note.render() for note in self.notes),
            instruction=layout.indent(self.instruction),
        )
        return f"{self.translator.render()}\n\n{revision}"


@dataclass(frozen=True)
class PolisherPacket:
    translator: TranslatorPacket
    draft: tuple[Row, ...]

    @property
    def keys(self) -> list[int]:
        """The translator's blocks, but for those whose words a person settled."""
        settled = {row.key for row in self.draft if row.by_person}
        return [key for key in self.translator.keys if key not in settled]

    def variables(self) -> dict[str, str]:
        return self.translator.variables()

    def render(self) -> str:
        draft = layout.parts(
            translation=layout.script(printed_blocks(self.draft), set(self.keys)),
            losses=layout.numbered({row.key: row.note for row in self.draft if row.note}),
        )
        return f"{self.translator.render()}\n\n{draft}"
