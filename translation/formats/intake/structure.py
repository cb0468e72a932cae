"""Signs that scenes are missing, or that the reader has guessed."""

from collections import Counter
from itertools import pairwise

from translation.screenplay.headings import number_value
from translation.screenplay.model import Block, Check, Kind

_EXAMPLES = 10


def check_scene_numbers(blocks: list[Block]) -> Check:
    name = "scene numbers"
    numbers = [block.number for block in blocks if block.kind is Kind.HEADING and block.number]
    if not numbers:
        return Check(name, "not_run", 0, "The scenes are not numbered.")
    values = sorted({value for number in numbers if (value := number_value(number)) is not None})
    gaps = [
        str(low + 1) if high == low + 2 else f"{low + 1}-{high - 1}"
        for low, high in pairwise(values)
        if high > low + 1
    ]
    repeated = [number for number, count in Counter(numbers).items() if count > 1]
    faults = [
        f"{what}: {_listed(examples)}."
        for what, examples in (
            ("There is a gap in the scene numbers. Missing", gaps),
            ("Scene numbers used twice", repeated),
        )
        if examples
    ]
    if faults:
        return Check(name, "failed", len(numbers), " ".join(faults))
    return Check(name, "passed", len(numbers), f"No number is missing from {numbers[0]} on.")


def check_unsure_lines(blocks: list[Block]) -> Check:
    name = "unsure lines"
    unsure = [f"“{block.text[:30]}”" for block in blocks if block.unsure]
    if unsure:
        message = f"Check the kind of {len(unsure)} of the blocks: {_listed(unsure)}."
        return Check(name, "failed", len(blocks), message)
    return Check(name, "passed", len(blocks), "The reader doubted no block's kind.")


def _listed(examples: list[str]) -> str:
    more = len(examples) - _EXAMPLES
    return ", ".join(examples[:_EXAMPLES]) + (f" and {more} more" if more > 0 else "")
