"""How scripts, contracts and locks are laid out in a prompt."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from agents.tags import tagged
from translation.screenplay.contracts import SceneContract
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import SPOKEN, Block, Kind, scenes


def parts(**texts: str) -> str:
    return "\n\n".join(tagged(tag, text.strip()) for tag, text in texts.items() if text)


def indent(text: str) -> str:
    """No line of anyone's text starts at the margin, where ids and tags do."""
    return text.replace("\n", "\n    ")


def tokens(text: str) -> int:
    """A rough count that holds for all three languages, since UTF-8 grows as tokens do."""
    return len(text.encode()) * 2 // 7


def items(lines: Iterable[object]) -> str:
    return "\n".join(f"- {indent(str(each))}" for each in lines)


def numbered(entries: Mapping[int, str]) -> str:
    return "\n".join(f"[{number}] {indent(text)}" for number, text in entries.items())


def scene(key: int, blocks: Iterable[Block], beats: Collection[int]) -> str:
    """Plain text with every id, for a reader whose quotes are matched against it."""
    lines = [f"=== scene {key} ==="]
    for block in blocks:
        lines += [f"--- beat {block.key} ---"] * (block.key in beats)
        lines.append(line(block, block.shown, with_id=True).lstrip("\n"))
    return "\n".join(lines)


def contracts(by_scene: Mapping[int, SceneContract]) -> str:
    return "\n".join(f"=== scene {key} ===\n{_contract(each)}" for key, each in by_scene.items())


def _contract(contract: SceneContract) -> str:
    told = {"Intent": contract.intent, "Function": contract.function}
    return items(
        [
            *(f"{name}: {text}" for name, text in told.items() if text),
            *(f"Must survive: {text}" for text in contract.must_survive),
            *(f"Beat {b.start}, {b.feeling} {b.emotion}: {b.what}" for b in contract.beats),
            *(f"{m.kind.title()} in block {m.key}, “{m.quote}”: {m.note}" for m in contract.marks),
            *(f"Becomes true: {fact}" for fact in contract.ledger),
        ]
    )


def script(blocks: Iterable[Block], with_ids: Collection[int] = ()) -> str:
    return "\n".join(
        line(block, block.marked + block.suffix, with_id=block.key in with_ids)
        for block in blocks
        if block.text
    )


def line(block: Block, text: str, *, with_id: bool) -> str:
    """A block laid out enough like a screenplay to be read as one."""
    label = {
        Kind.ACTION: "",
        Kind.DIALOGUE: "",
        Kind.PARENTHETICAL: "",
        Kind.CHARACTER: "cue, speaking at the same time" if block.dual else "cue",
        Kind.TITLE_PAGE: f"title page, {block.label}",
    }.get(block.kind, block.kind.value)
    tag = " ".join(filter(None, [str(block.key) if with_id else "", label])) or "-"
    return ("  " if block.kind in SPOKEN else "\n") + f"[{tag}] {indent(text)}"


def locks(terms: Iterable[Term], blocks: Sequence[Block]) -> str:
    """Each lock on a line, with its limits as far as they touch these blocks."""
    return "\n".join(_lock(term, blocks) for term in terms)


def _lock(term: Term, blocks: Sequence[Block]) -> str:
    if term.kind is TermKind.FORBIDDEN:
        text = f"never write: {term.target}"
    elif term.kind is TermKind.KEEP:
        text = f"leave untranslated: {term.source}"
    elif term.kind is TermKind.ADDRESS:
        text = f"when {term.source} speaks to {term.addressee}: {term.target}"
    else:
        text = f"{term.kind}: {term.source} = {term.target}"
    scope, exceptions = set(term.scope), set(term.exceptions)
    stretches = (f"{s[0].key} to {s[-1].key}" for s in scenes(blocks) if s[-1].key in scope)
    limits = {
        "also allowed": ", ".join(term.variants),
        "only in blocks": ", ".join(stretches),
        "not in blocks": ", ".join(str(block.key) for block in blocks if block.key in exceptions),
    }
    return "".join([text, *(f"\n    ({name}: {value})" for name, value in limits.items() if value)])
