"""The title page's fields. Fountain names them, and every format uses its names."""

from dataclasses import replace

from translation.screenplay.model import Block

_CENTRED = ("Title", "Credit", "Author", "Authors", "Source")
_AT_THE_FOOT = ("Draft date", "Date", "Contact", "Copyright", "Notes", "Revision")
_LABELS = {
    **{label.casefold(): label for label in (*_CENTRED, *_AT_THE_FOOT)},
    **dict.fromkeys(("제목", "tựa đề", "tên phim", "tiêu đề"), "Title"),
    **dict.fromkeys(("각본", "작가", "tác giả", "biên kịch"), "Author"),
}


def standard_label(label: str) -> str | None:
    return _LABELS.get(label.strip().casefold())


def is_centred(field: Block) -> bool:
    return standard_label(field.label) in _CENTRED


def caption(label: str) -> str:
    """What is printed before a field. A standard one is known by its place on the page."""
    return "" if not label or standard_label(label) else f"{label}: "


def printed(field: Block) -> Block:
    """The field with its caption."""
    before = caption(field.label)
    spans = (s._replace(start=s.start + len(before), end=s.end + len(before)) for s in field.spans)
    return replace(field, text=before + field.text, spans=tuple(spans))
