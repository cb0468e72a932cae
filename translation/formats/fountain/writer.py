"""A screenplay to Fountain that this reader, and other tools, read back the same."""

import re

from translation.formats.fountain import syntax
from translation.formats.options import Options
from translation.screenplay.model import Block, Kind, Screenplay, passages

_STANDARD_HEADING = re.compile(r"(INT|EXT|EST|INT\./EXT|INT/EXT|I/E)[. ]")
_STANDARD_CUE = re.compile(r"[A-Z][A-Z0-9 .'#-]*")
_COMMENT_MARK = re.compile(r"\[(?=\[)|(?<=\[)\[|\](?=\])|(?<=\])\]|/(?=\*)")
_EMPTY_LINE = "  "


def write(script: Screenplay, options: Options) -> bytes:
    paragraphs = [_passage(passage) for passage in passages(script.blocks)]
    if script.title_page:
        paragraphs.insert(0, _title_page(script.title_page))
    return ("\n\n".join(paragraphs) + "\n").encode()


def _marked(block: Block) -> str:
    return _COMMENT_MARK.sub(r"\\\g<0>", block.marked)


def _title_page(fields: list[Block]) -> str:
    lines = []
    for block in fields:
        values = _marked(block).split("\n")
        if len(values) == 1:
            lines.append(f"{block.label}: {values[0]}")
        else:
            lines += [f"{block.label}:", *(f"    {value}" for value in values)]
    # Readers know a title page by its standard fields.
    if not any(block.label.casefold() in syntax.TITLE_LABELS for block in fields):
        lines.insert(0, "Title:")
    return "\n".join(lines)


def _passage(blocks: list[Block]) -> str:
    first = blocks[0]
    if first.kind is not Kind.CHARACTER:
        return _alone(first)
    lines = [_cue(first, speaks=len(blocks) > 1)]
    for block in blocks[1:]:
        if block.kind is Kind.DIALOGUE:
            first_line, *others = _marked(block).split("\n")
            # Other tools print the backslash, so a shout right under its cue goes without.
            shout = (
                len(lines) == 1 and syntax.cue_name(first_line) and not syntax.heading(first_line)
            )
            lines += [first_line if shout else _literal(first_line), *map(_literal, others)]
        elif block.kind is Kind.PARENTHETICAL:
            text = _marked(block)
            lines.append(text if syntax.is_parenthetical(text) else f"({text})")
        else:
            lines.append(_alone(block))
    return "\n".join(lines)


def _cue(block: Block, *, speaks: bool) -> str:
    line = _marked(Block(Kind.CHARACTER, block.text + block.suffix))
    standard = (
        _STANDARD_CUE.fullmatch(block.text) and syntax.cue_name(line) and not syntax.heading(line)
    )
    unforced = standard and speaks and not syntax.is_transition(line)
    return ("" if unforced else "@") + line + (" ^" if block.dual else "")


def _literal(line: str) -> str:
    """Keep a line inside its paragraph, whatever it looks like."""
    text = line.strip()
    if not text:
        return _EMPTY_LINE
    return line.replace(text, "\\" + text, 1) if syntax.is_structural(text) else line


def _alone(block: Block) -> str:
    text = _marked(block)
    lines = text.split("\n")
    match block.kind:
        case Kind.HEADING:
            standard = _STANDARD_HEADING.match(text) and syntax.heading(text)
            return ("" if standard else ".") + text + (f" #{block.number}#" if block.number else "")
        case Kind.TRANSITION:
            standard = text.isascii() and text.endswith("TO:") and not syntax.is_forced(text)
            return text if standard and syntax.is_transition(text) else f"> {text}"
        case Kind.CENTERED:
            return "\n".join(f"> {line} <" for line in lines)
        case Kind.LYRIC:
            return "\n".join(f"~{line}" if line else _EMPTY_LINE for line in lines)
        case Kind.SECTION:
            return f"{'#' * max(block.depth, 1)} {text}"
        case Kind.SYNOPSIS:
            return f"= {text}"
        case Kind.NOTE:
            body = "\n".join(line or _EMPTY_LINE for line in lines)
            return f"[[ {body} ]]" if body[0] == "[" or body[-1] == "]" else f"[[{body}]]"
        case Kind.PAGE_BREAK:
            return "==="
        case _:
            return _action(lines)


def _action(lines: list[str]) -> str:
    first = lines[0].strip()
    alone_in_capitals = len(lines) == 1 and syntax.cue_name(first) and not syntax.heading(first)
    harmless = alone_in_capitals and not syntax.is_transition(first)
    forced = (syntax.is_structural(first) and not harmless) or _opens_title_page(first)
    return "\n".join([("!" if forced else "") + lines[0], *map(_literal, lines[1:])])


def _opens_title_page(line: str) -> bool:
    field = syntax.TITLE_FIELD.match(line)
    return bool(field and field[1].strip().casefold() in syntax.TITLE_LABELS)
