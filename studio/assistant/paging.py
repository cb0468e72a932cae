"""Long lists in pages, since a whole screenplay would not fit in a tool's result."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from translation.errors import BadInput

PAGE_CHARACTERS = 16_000

Start = Annotated[int, Field(ge=0, description="Where to begin: 0, or the last page's `next`.")]


def page(name: str, items: Sequence[dict[str, Any]], start: int) -> dict[str, Any]:
    """As many items from `start` as fit. One that is longer than a page has a page to itself."""
    if start > len(items):
        raise BadInput(f"`start` is past the end. The number of {name} is {len(items)}.")
    end, size = start, 0
    for item in items[start:]:
        size += len(json.dumps(item, ensure_ascii=False))
        if size > PAGE_CHARACTERS and end > start:
            break
        end += 1
    return {
        "total": len(items),
        "start": start,
        "next": end if end < len(items) else None,
        name: items[start:end],
    }
