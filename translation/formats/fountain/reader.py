"""Fountain text to a screenplay."""

import re
from collections import Counter
from dataclasses import dataclass, field

from translation.formats.decoding import decode
from translation.formats.fountain import syntax
from translation.formats.fountain.comments import Line, lift_comments
from translation.screenplay import emphasis
from translation.screenplay.cues import cue_block, ends_like_sentence, is_caseless_name, split_cue
from translation.screenplay.model import SPOKEN, Block, Kind, Removed, Screenplay
from translation.screenplay.text import clean


def read(data: bytes) -> Screenplay:
    return parse(decode(data))


def parse(source: str) -> Screenplay:
    lines, boneyard = lift_comments(clean(source))
    title_page, body = _split_title_page(lines)
    return Screenplay(
        blocks=_Body(body).read(),
        title_page=title_page,
        removed=[Removed("boneyard", text) for text in boneyard if text],
    )


def _split_title_page(lines: list[Line]) -> tuple[list[Block], list[Line]]:
    start = next((i for i, line in enumerate(lines) if line.text.strip()), 0)
    fields: list[tuple[str, list[str]]] = []
    end = start
    for line in lines[start:]:
        text = line.text
        indented = text.startswith(("  ", "\t")) and bool(fields)
        if not text.strip() and not (indented and fields[-1][1]):
            break
        if not indented and (match := syntax.TITLE_FIELD.fullmatch(text.strip())):
            if syntax.heading(text.strip()) or (text.isupper() and _opens_the_film(match)):
                break
            fields.append((match[1].strip(), [match[2].strip()] if match[2].strip() else []))
        elif indented or (fields and not syntax.is_structural(text)):
            fields[-1][1].append(text.strip())
        else:
            break
        end += 1

    # "FADE IN:" and "Lan: Muộn rồi." have the shape of fields too.
    if not any(label.casefold() in syntax.TITLE_LABELS for label, _ in fields):
        return [], lines
    blocks = [
        Block(
            Kind.TITLE_PAGE,
            *emphasis.parse("\n".join(values).strip()),
            label=syntax.TITLE_LABELS.get(label.casefold(), label),
        )
        for label, values in fields
        if values
    ]
    notes = [note for line in lines[:end] for note in line.notes]
    return blocks, [Line("", notes), *lines[end:]]


def _opens_the_film(match: re.Match[str]) -> bool:
    return not match[2].strip() and match[1].casefold() not in syntax.TITLE_LABELS


@dataclass
class _Paragraph:
    """A block that may still gain lines."""

    kind: Kind
    lines: list[str]
    notes: list[str] = field(default_factory=list)


class _Body:
    """Reads the script's lines in order, knowing what is open and who the cast is."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.texts = [line.text.strip() for line in lines]
        self.blocks: list[Block] = []
        self.open: _Paragraph | None = None
        self.in_speech = False
        self.cast = self._find_cast()

    def read(self) -> list[Block]:
        for index, line in enumerate(self.lines):
            if self.texts[index]:
                self._read_line(index)
            elif not line.notes:
                self._read_blank(index)
            elif self.open and not self._followed(index):
                self._close()
            if self.open:
                self.open.notes += line.notes
            else:
                self._add_notes(line.notes)
        self._close()
        return self.blocks

    def _followed(self, index: int) -> bool:
        """Whether the paragraph goes on after this line. A line of notes does not end it."""
        for later in range(index + 1, min(index + 50, len(self.lines))):
            if self.texts[later] or not self.lines[later].notes:
                return bool(self.texts[later])
        return False

    def _find_cast(self) -> set[str]:
        """Names sure enough to start a speech even with no blank line before them."""
        cast: set[str] = set()
        unsure: Counter[str] = Counter()
        for index, text in enumerate(self.texts):
            if text.startswith("@"):
                cast.add(split_cue(syntax.plain(text[1:]).rstrip("^ "))[0])
            elif text and self._followed(index) and (name := syntax.cue_name(text)):
                opens = index == 0 or not self.texts[index - 1]
                if ends_like_sentence(name):
                    unsure[name] += opens and " " not in name
                elif opens:
                    cast.add(name)
                elif name[-1].isalnum() and len(name.split()) <= 3:
                    unsure[name] += 1
        return cast | {name for name, count in unsure.items() if count > 1}

    def _read_blank(self, index: int) -> None:
        # Two spaces keep a speech or an action open over an empty line. Editors also leave
        # them by accident, so a cue or heading after them still starts afresh.
        if self.open and self.lines[index].text.startswith("  ") and index + 1 < len(self.lines):
            following = self.texts[index + 1]
            if self.in_speech:
                goes_on = not syntax.cue_name(following)
            else:
                goes_on = self.lines[index].text == "  " and not syntax.is_structural(following)
            if goes_on:
                self.open.lines.append("")
                return
        self._close()
        self.in_speech = False

    def _read_line(self, index: int) -> None:
        text = self.texts[index]
        if text.startswith("\\") and syntax.is_structural(text[1:]):
            self._add_text(self.lines[index].text.replace("\\", "", 1))
        elif self.in_speech and text.startswith("~"):
            self._extend(Kind.LYRIC, text[1:].strip())
        elif self.in_speech and syntax.is_parenthetical(text):
            self._add(Kind.PARENTHETICAL, text)
        elif self._awaits_first_words() or not self._starts_block(index):
            self._add_text(self.lines[index].text)

    def _awaits_first_words(self) -> bool:
        """Whatever follows a cue is what that person says."""
        last = next((b for b in reversed(self.blocks) if b.kind is not Kind.NOTE), None)
        return self.in_speech and not self.open and bool(last and last.kind is Kind.CHARACTER)

    def _starts_block(self, index: int) -> bool:
        text = self.texts[index]
        fresh = not self.open and not self.in_speech
        heading = syntax.heading(text)
        if heading and (fresh or (heading.sure and self._stands_out(heading.text))):
            self._add(Kind.HEADING, heading.text, number=heading.number)
        elif syntax.is_forced(text) and not text.startswith("."):
            return self._read_forced(index)
        elif syntax.is_transition(text):
            self._add(Kind.TRANSITION, text)
        elif self._is_cue(index, fresh=fresh):
            self._add_cue(text)
        else:
            return False
        return True

    @staticmethod
    def _stands_out(text: str) -> bool:
        """Inside a paragraph, `Int. is short for interior.` is a sentence."""
        return not text.isascii() or not re.search(r"[a-z]{2}[.!?]$|^[a-z]", text)

    def _is_cue(self, index: int, *, fresh: bool) -> bool:
        name = syntax.cue_name(self.texts[index])
        if name is None or not self._followed(index):
            return False
        # "MONTAGE" right above a heading is not someone saying that heading.
        following = syntax.heading(self.texts[index + 1])
        if following and following.sure and following.text == following.text.upper():
            return False
        if name in self.cast:
            return True
        if is_caseless_name(name) and ends_like_sentence(name):
            return fresh and " " not in name and self.texts[index].endswith(")")
        return fresh

    def _read_forced(self, index: int) -> bool:
        text = self.texts[index]
        mark, rest = text[0], text[1:].strip()
        if syntax.PAGE_BREAK.fullmatch(text):
            self._add(Kind.PAGE_BREAK, "")
        elif not rest or (self.in_speech and mark in "!#=" and not self._is_outline(text)):
            return False
        elif mark == "!":
            self._extend(Kind.ACTION, self.lines[index].text.lstrip()[1:].rstrip())
        elif mark == "@":
            self._add_cue(rest)
        elif mark == "~":
            self._extend(Kind.LYRIC, rest)
        elif mark == ">" and rest.endswith("<"):
            self._extend(Kind.CENTERED, rest[:-1].strip())
        elif mark == ">":
            self._add(Kind.TRANSITION, rest)
        elif mark == "#":
            depth = len(text) - len(text.lstrip("#"))
            self._add(Kind.SECTION, text[depth:].strip(), depth=depth)
        else:
            self._add(Kind.SYNOPSIS, rest)
        return True

    @staticmethod
    def _is_outline(text: str) -> bool:
        """Within a speech, `# Act Two` is a section and `#1 fan!` is spoken."""
        return bool(re.match(r"(#+|=) ", text))

    def _add_cue(self, text: str) -> None:
        dual = text.endswith("^")
        self._close()
        self.blocks.append(cue_block(syntax.plain(text.removesuffix("^")), dual=dual))
        self.in_speech = True

    def _add_text(self, text: str) -> None:
        if self.in_speech:
            self._extend(Kind.DIALOGUE, text.strip())
        else:
            self._extend(Kind.ACTION, text.rstrip().replace("\t", "    "))

    def _extend(self, kind: Kind, line: str) -> None:
        if self.open and self.open.kind is kind:
            self.open.lines.append(line)
        else:
            self._close()
            self.open = _Paragraph(kind, [line])
            self.in_speech = self.in_speech and kind in SPOKEN

    def _add(self, kind: Kind, marked: str, *, number: str = "", depth: int = 0) -> None:
        self._close()
        self.blocks.append(Block(kind, *emphasis.parse(marked), number=number, depth=depth))
        self.in_speech = self.in_speech and kind in SPOKEN

    def _close(self) -> None:
        if self.open:
            marked = "\n".join(self.open.lines).strip("\n")
            if marked:
                self.blocks.append(Block(self.open.kind, *emphasis.parse(marked)))
            self._add_notes(self.open.notes)
            self.open = None

    def _add_notes(self, notes: list[str]) -> None:
        for note in notes:
            if marked := "\n".join(line.strip() for line in note.strip().split("\n")):
                self.blocks.append(Block(Kind.NOTE, *emphasis.parse(marked)))
