"""How many pages a script runs to, by the typesetter that writes its PDF."""

from collections.abc import Sequence

from translation.formats.options import Options
from translation.formats.typeset.pagination import paginate
from translation.formats.typeset.writer import _LAYOUTS, _REPORTLAB
from translation.languages.table import Language
from translation.screenplay.model import Block, Screenplay


def count_pages(blocks: Sequence[Block], language: Language, options: Options) -> int:
    """The numbered pages, which leaves out the title page. Nothing is drawn."""
    options = options.resolved(language.code)
    body = Screenplay.of(blocks, language.code).blocks
    with _REPORTLAB:
        layout = _LAYOUTS[options.layout](options.paper, language)
        return sum(1 for _ in paginate(layout.units(body), layout.rows))
