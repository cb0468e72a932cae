"""Hypothesis strategies for screenplays whose text looks like everything a format reserves."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from translation.screenplay import emphasis
from translation.screenplay.emphasis import Span
from translation.screenplay.model import Block, Kind, Screenplay

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)

NAMES = ("ANA", "ĐỨC", "지우", "McKAY", "GUARD #2", "INT. MAN", "암전", "K^", "*STAR*")
FRAGMENTS = (
    *NAMES,
    *("rain", "Về thôi.", "불 좀 꺼 줘.", "엄마", "NO", "(beat)", " ", " ", "  ", "12"),
    *("INT. PIER - DAY", "ext. yard", "S#2. 부엌", "마루 / 낮", "CUT TO:", "Title: x", "#4#"),
    *("*", "**", "_", "\\", "/", "/*", "*/", "/**/", "[", "[[", "]", "]]", "===", "..."),
    *("!", "@", "~", ">", "<", "#", "=", ".", "^", "(", ")", ":", "&amp;", "<b>", "]]>", '"'),
)
STYLES = ("bold", "italic", "underline")

lines = st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=4).map("".join).map(str.strip)
one_line = lines.filter(bool)
many_lines = st.lists(lines, min_size=1, max_size=4).map("\n".join).map(str.strip).filter(bool)


@st.composite
def styled(draw, texts):
    text = draw(texts)
    offset = st.integers(0, len(text))
    marks = draw(st.lists(st.tuples(offset, offset, st.sampled_from(STYLES)), max_size=2))
    return text, emphasis.tidy(text, (Span(min(a, b), max(a, b), s) for a, b, s in marks))


def blocks(kind, texts, **fields):
    return st.builds(lambda text, **rest: Block(kind, *text, **rest), styled(texts), **fields)


@st.composite
def screenplays(draw, *, revisions=False):
    revised = st.booleans() if revisions else st.just(False)
    bracketed = one_line.filter(lambda text: not {"(", ")"} & set(text)).map("({})".format)
    note, lyric = blocks(Kind.NOTE, many_lines), blocks(Kind.LYRIC, many_lines, revised=revised)
    said = st.one_of(
        blocks(Kind.DIALOGUE, many_lines, revised=revised),
        blocks(Kind.PARENTHETICAL, bracketed, revised=revised),
        lyric,
        note,
    )

    def speech(dual):
        cue = st.builds(
            Block,
            st.just(Kind.CHARACTER),
            st.sampled_from(NAMES),
            extensions=st.sampled_from([(), ("V.O.",), ("소리", "tiếp")]),
            dual=st.just(dual),
            revised=revised,
        )
        return st.builds(lambda cue, rest: [cue, *rest], cue, st.lists(said, max_size=4))

    numbers = st.sampled_from(["", "7", "12A", "76-3"])
    alone = st.one_of(
        blocks(Kind.HEADING, one_line, number=numbers, revised=revised),
        blocks(Kind.ACTION, many_lines, revised=revised),
        blocks(Kind.TRANSITION, one_line, revised=revised),
        blocks(Kind.CENTERED, many_lines, revised=revised),
        blocks(Kind.SECTION, one_line, depth=st.integers(1, 4)),
        blocks(Kind.SYNOPSIS, one_line),
        st.just(Block(Kind.PAGE_BREAK)),
        lyric,
        note,
    )
    passage = st.one_of(
        st.lists(alone, min_size=1, max_size=3),
        speech(False),
        st.builds(list.__add__, speech(False), speech(True)),
    )
    labels = [name for name in ("Title", "Author", "Contact", "CAST") if draw(st.booleans())]
    return Screenplay(
        blocks=[block for run in draw(st.lists(passage, min_size=1, max_size=5)) for block in run],
        title_page=[draw(blocks(Kind.TITLE_PAGE, many_lines, label=st.just(x))) for x in labels],
        language=draw(st.sampled_from(["en", "ko", "vi"])),
    )
