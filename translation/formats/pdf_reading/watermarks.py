"""Text that is stamped over the script: turned, faint, or the same on every page."""

from collections import Counter, defaultdict
from itertools import groupby

from translation.formats.pdf_reading.pages import Page, Run
from translation.screenplay.model import Removed

_LEVEL_DEGREES = 3
_FAINT = 0.3
"""The share of full black under which ink is not meant to be read as script."""
_GREY = 0.75


def strip_watermarks(pages: list[Page]) -> list[Removed]:
    """Take the watermarks off the pages. They are known by how they look, never by their words."""
    runs = [run for page in pages for run in page.runs if abs(run.angle) <= _LEVEL_DEGREES]
    body_size = _usual([(run.size, run) for run in runs])
    body_ink = _usual([(_ink(run), run) for run in runs])
    places: defaultdict[tuple[str, int, int], set[int]] = defaultdict(set)
    for number, page in enumerate(pages):
        for run in page.runs:
            places[_place(run)].add(number)

    def is_watermark(run: Run, page: Page) -> bool:
        if abs(run.angle) > _LEVEL_DEGREES:
            return True
        grey = _ink(run) < _GREY * body_ink
        translucent = grey and run.opacity < _GREY
        if translucent or _ink(run) < _FAINT * body_ink or (grey and run.size > 2 * body_size):
            return True
        if len(places[_place(run)]) < max(2, 0.6 * len(pages)) or _is_in_margin(run, page):
            return False
        return grey or abs(run.size / body_size - 1) > 0.25 or _overlaps_text(run, pages)

    removed = []
    for page in pages:
        kept: list[Run] = []
        for marked, group in groupby(page.runs, lambda run: is_watermark(run, page)):  # noqa: B023
            if marked:
                removed += _listed(list(group))
            else:
                kept += group
        page.runs = kept
    return removed


def _ink(run: Run) -> float:
    return round((1 - run.lightness) * run.opacity, 2)


def _usual(values: list[tuple[float, Run]]) -> float:
    """The value that most words have."""
    words: Counter[float] = Counter()
    for value, run in values:
        words[value] += len(run.words)
    return max(words, key=words.__getitem__, default=1) or 1


def _place(run: Run) -> tuple[str, int, int]:
    return run.text, round(run.left), round(run.baseline)


def _is_in_margin(run: Run, page: Page) -> bool:
    """Headers and footers repeat too, and are listed under their own names."""
    return min(run.baseline - page.bounds[1], page.bounds[3] - run.baseline) < 72


def _overlaps_text(run: Run, pages: list[Page]) -> bool:
    """Whether, on some page, this run is drawn through other words. Script never is."""
    place = _place(run)
    for page in pages[:10]:
        if any(_place(other) == place for other in page.runs) and any(
            abs(other.baseline - run.baseline) < 0.7 * run.size
            and min(other.right, run.right) - max(other.left, run.left) > 2 * run.size
            and _place(other) != place
            for other in page.runs
        ):
            return True
    return False


def _listed(runs: list[Run]) -> list[Removed]:
    """Turned text comes letter by letter, so it is put together again, and tiles are counted."""
    if all(abs(run.angle) <= _LEVEL_DEGREES for run in runs):
        return [Removed("watermark", run.text) for run in runs]
    words = [word for run in runs for word in run.words]
    text = "".join(word.text + " " * word.spaced for word in words).strip()
    tile = text[: (text + text).find(text, 1)]
    return [Removed("watermark", tile, len(text) // len(tile))]
