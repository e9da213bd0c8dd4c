"""Silences the C libraries under pygame, which write straight to the descriptor."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

_STANDARD_ERROR = 2


@contextmanager
def standard_error_shut() -> Iterator[None]:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    if nowhere == _STANDARD_ERROR:  # it was closed; stay there, or the display's socket would take its place
        yield
        return
    kept = os.dup(_STANDARD_ERROR)
    os.dup2(nowhere, _STANDARD_ERROR)
    try:
        yield
    finally:
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)
        os.close(nowhere)
