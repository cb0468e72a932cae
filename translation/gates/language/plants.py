"""One of each fault that the language gate looks for, in a copy of a line of the script."""

from dataclasses import replace

from translation.gates.base import Plant, Subject
from translation.screenplay.emphasis import Span
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row

_SENTENCE = {
    "en": "I know that you have not been here for a very long time, and we should talk about it.",
    "ko": "네가 아주 오랫동안 여기에 오지 않았다는 걸 알아요. 그 이야기를 좀 해야겠어요.",
    "vi": "Tôi biết là đã rất lâu rồi anh không đến đây, và chúng ta phải nói về chuyện đó.",
}
"""Added to the real line on both sides, so that even `Hi.` has room for every fault."""

_PLAIN_MARKS = set(" .,?!")


def plant(subject: Subject) -> list[Plant]:
    host = _host(subject)
    said, rendered = _SENTENCE[subject.source.code], _SENTENCE[subject.target.code]
    source, target = said, rendered
    if host.target and _is_plain(host):
        source, target = f"{host.source.text} {said}", f"{host.target.text} {rendered}"

    def planted(defect: str, text: str, *spans: Span) -> Plant:
        line = Block(Kind.DIALOGUE, source, spans, key=host.key)
        row = Row(line, host.section, Block(Kind.DIALOGUE, text, key=host.key))
        keys = frozenset({host.key})
        return Plant(replace(subject, rows=[row], keys=keys, extras=(), terms=()), keys, defect)

    return [
        planted("a sentence left untranslated", target.removesuffix(rendered) + said),
        planted("a word in a stray script", f"{target} спасибо"),
        planted("a leaked tag", f"{target} </source>"),
        planted("a remark about the translation", f"Translation: {target}"),
        planted("a speech in quotation marks", f"“{target}”"),
        planted("lost emphasis", target, Span(0, len(source), "bold")),
        planted("emphasis in HTML", f"<i>{target}</i>"),
        planted("a line cut short", rendered.split()[0]),
    ]


def _host(subject: Subject) -> Row:
    rows = [row for row in subject.rows if subject.keys is None or row.key in subject.keys]
    return next(filter(_is_plain, rows), rows[0] if rows else subject.rows[0])


def _is_plain(row: Row) -> bool:
    """A short translated line with nothing in it that could excuse a fault."""
    if not row.target or row.source.kind not in (Kind.DIALOGUE, Kind.ACTION):
        return False
    after_first = row.source.text[1:] + row.target.text[1:]
    return (
        len(row.source.text) <= 60
        and len(row.target.text) <= 60
        and after_first == after_first.lower()
        and all(c.isalpha() or c in _PLAIN_MARKS for c in row.source.text + row.target.text)
        and _is_of_one_language(row.source.text)
    )


def _is_of_one_language(text: str) -> bool:
    """No other script's letters, and no direction to speak another language."""
    foreign = any(
        not (c < "\u0250" or "\u1e00" <= c <= "\u1eff" or "가" <= c <= "힣") for c in text
    )
    return not foreign and "tiếng" not in text.lower() and "로" not in text
