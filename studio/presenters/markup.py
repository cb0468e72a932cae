"""A block's text as HTML. This is the only place where script text meets tags."""

from collections.abc import Sequence
from html import escape

from django.utils.safestring import SafeString

from review.highlights import Highlight, Run, cut_runs
from translation.screenplay.model import Block

_STYLE_TAGS = {"bold": "b", "italic": "i", "underline": "u"}
_PLAIN_TAGS = {"removed": "del", "added": "ins", "occurrence": "strong"}


def block_html(block: Block, highlights: Sequence[Highlight] = ()) -> SafeString:
    if not block.spans and not highlights:
        return SafeString(escape(block.shown))
    return SafeString("".join(map(_run_html, cut_runs(block.shown, block.spans, highlights))))


def _run_html(run: Run) -> str:
    html = escape(run.text)
    for style in run.styles:
        html = f"<{_STYLE_TAGS[style]}>{html}</{_STYLE_TAGS[style]}>"
    if not run.highlights:
        return html
    if tag := _PLAIN_TAGS.get(run.highlights[0].kind):
        return f"<{tag}>{html}</{tag}>"
    classes = sorted({mark.kind for mark in run.highlights}) + ["several"] * (
        len(run.highlights) > 1
    )
    notes = " ".join(mark.card for mark in run.highlights)
    return f'<mark class="{escape(" ".join(classes))}" data-notes="{notes}">{html}</mark>'
