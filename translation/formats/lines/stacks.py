"""Speeches typed as a stack: the name on one line, and the words under it."""

from collections.abc import Collection
from dataclasses import dataclass

from translation.formats.lines import shapes
from translation.formats.lines.convention import Convention, Indents
from translation.formats.lines.model import NEAR, Break, Line
from translation.screenplay.cues import LONGEST_CUE, ends_like_sentence, is_caseless_name

_MOST_NAME_LINES = 8
_MOST_WORDS = 4
_DIRECTION_INSET = 10


@dataclass(frozen=True)
class Stacks:
    lines: list[Line]
    headings: Collection[int]
    convention: Convention

    def cue(self, index: int) -> range | None:
        """The lines of the cue that starts here, if one does. A long name wraps."""
        if not self.convention.stacked or not self._is_free(index + 1):
            return None
        if self.convention.indents:
            return self._indented_cue(index, self.convention.indents)
        return range(index, index + 1) if self._is_flush_cue(index) else None

    def is_doubtful(self, index: int) -> bool:
        """Whether nothing but its shape makes this line a cue."""
        name = shapes.cue_name(self.lines[index].text) or ""
        if self.convention.indents or self.convention.speakers[name] != 1:
            return False
        has_direction = "(" in self.lines[index].text or self.lines[index + 1].text[0] == "("
        return not has_direction and (not self.convention.set_apart or name.count(" ") > 1)

    def goes_on(self, index: int, *, awaited: bool) -> bool:
        """Whether this line is more of the speech above it."""
        line, above = self.lines[index], self.lines[index - 1]
        indents = self.convention.indents
        close = line.before <= self.convention.tight
        if indents and not above.kind:
            if line.is_at(indents.dialogue):
                return close or awaited or line.opens_page or line.align == "left"
            furthest = max(indents.cue + NEAR, indents.dialogue + _DIRECTION_INSET)
            inset = indents.margin + NEAR < line.indent < furthest
            return inset and (close or ((awaited or line.opens_page) and line.text[0] == "("))
        if awaited or line.before is Break.WRAP:
            return not above.kind
        if not close or above.block or above.kind or shapes.is_transition(line.text):
            return False
        if line.before is Break.SOFT or shapes.is_bracketed(line.text):
            return True
        # With no space between paragraphs, only a speech's first is known to be spoken.
        return self.convention.set_apart and line.align == above.align

    def wraps_inside_speech(self, index: int) -> bool:
        """Whether a bracket only happens to start this line, in a file that insets directions."""
        line, indents = self.lines[index], self.convention.indents
        if not indents or line.before is not Break.WRAP:
            return False
        return line.is_at(indents.dialogue) and not line.is_at(indents.direction)

    def _is_free(self, index: int) -> bool:
        return index < len(self.lines) and index not in self.headings and not self.lines[index].kind

    def _indented_cue(self, index: int, indents: Indents) -> range | None:
        line = self.lines[index]
        in_column = line.is_at(indents.cue)
        if line.indent <= indents.margin + NEAR and line.align != "center":
            return None
        if line.text[0] == "(" or len(line.text) > LONGEST_CUE or shapes.is_transition(line.text):
            return None
        if self._is_regular_off_column(index, indents):
            return range(index, index + 1)
        if line.is_at(indents.dialogue) and line.align != "center":
            # The name shares the dialogue's indent, so only space and shape set it apart.
            fresh = in_column and line.before > self.convention.tight
            return range(index, index + 1) if fresh and shapes.cue_name(line.text) else None

        stop = index + 1
        while in_column and self._is_more_of_name(stop, line) and stop - index < _MOST_NAME_LINES:
            stop += 1
        if not self._is_free(stop):
            return None
        below = self.lines[stop]
        spoken = below.is_at(indents.dialogue) or (
            below.text[0] == "(" and below.indent > indents.margin + NEAR
        )
        close = below.before <= self.convention.tight or below.opens_page
        evidence = in_column + close + bool(shapes.cue_name(line.text))
        return range(index, stop) if spoken and evidence >= 2 else None

    def _is_regular_off_column(self, index: int, indents: Indents) -> bool:
        """Indents drift in text that was typed with spaces, or copied out of a PDF."""
        line, below = self.lines[index], self.lines[index + 1]
        return (
            self.convention.speakers[shapes.cue_name(line.text) or ""] > 1
            and below.before <= self.convention.tight
            and indents.margin + NEAR < below.indent < line.indent - NEAR
        )

    def _is_more_of_name(self, index: int, first: Line) -> bool:
        if not self._is_free(index):
            return False
        line = self.lines[index]
        return line.before <= Break.LINE and abs(line.indent - first.indent) < 0.5

    def _is_flush_cue(self, index: int) -> bool:
        line, below = self.lines[index], self.lines[index + 1]
        convention = self.convention
        if line.before is Break.WRAP or (below.before > convention.tight and not below.opens_page):
            return False
        name = shapes.cue_name(line.text) or shapes.capitalised_name(line.text)
        if not name:
            return False
        if convention.speakers[name] > 1:
            return True
        speech = shapes.inline_speech(below.text)
        if not shapes.cue_name(line.text) or (speech and speech.separator in convention.separators):
            return False
        if below.text[0] == "(" or line.text[-1] == ")":
            return True
        if is_caseless_name(name) and ends_like_sentence(name):
            return False
        if convention.set_apart:
            return line.before > convention.tight or index - 1 in self.headings
        return name[-1].isalnum() and len(name.split()) < _MOST_WORDS
