"""Keeping Python's garbage collector out of the way of requests."""

import gc


def collect_rarely() -> None:
    """A page makes a hundred thousand objects, which by default sets off full collections.

    Every collection stops all threads, so the young generations stay small enough to be quick.
    """
    gc.freeze()
    gc.set_threshold(5_000, 2, 400)
