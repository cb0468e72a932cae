"""Reading the `Key: value` lines at the top of a Fountain file."""

from translation.formats.fountain import syntax
from translation.formats.fountain.comments import Line
from translation.formats.fountain.title_fields import standard_label
from translation.screenplay.model import Block, Kind

_INDENTS = ("  ", "\t")


def split_title_page(lines: list[Line]) -> tuple[list[Block], list[Line]]:
    """Return the title page's fields, and the lines that are left for the script."""
    end = next((index for index, line in enumerate(lines) if line.text.strip()), 0)
    fields: list[tuple[str, list[str]]] = []
    while end < len(lines):
        text = lines[end].text.strip()
        indented = bool(fields) and lines[end].text.startswith(_INDENTS)
        indent_follows = end + 1 < len(lines) and lines[end + 1].text.startswith(_INDENTS)
        match = syntax.TITLE_FIELD.fullmatch(text)
        if not text and not (indented and indent_follows):
            break
        if match and not indented:
            # "Scene 1: Kitchen" and "FADE IN:" may start the script with no blank line.
            opens_film = syntax.is_slug(text) or (text.isupper() and not match[2])
            if opens_film and not indent_follows and not standard_label(match[1]):
                break
            fields.append((match[1].strip(), [match[2].strip()]))
        elif indented or (fields and not syntax.is_structural(text)):
            fields[-1][1].append(text)
        else:
            break
        end += 1

    # "Lan: Muộn rồi." has the shape of a field too.
    if not any(standard_label(label) for label, _ in fields):
        return [], lines
    blocks = [
        Block(Kind.TITLE_PAGE, *syntax.styled(value), label=standard_label(label) or label)
        for label, values in fields
        if (value := "\n".join(values).strip())
    ]
    notes = [note for line in lines[:end] for note in line.notes]
    return blocks, [Line("", notes), *lines[end:]]
