"""Lets a caller show in the inspector what it knows about its own program."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple


class Bar(NamedTuple):
    """A bar is a row of a panel. It is drawn between two short texts."""

    label: str
    fraction: float  # from 0 to 1
    text: str = ""
    lit: bool = False


class Panel(NamedTuple):
    """A panel is a view of the caller's own, with room for 10 rows of 37 characters. More wrap and scroll.

    `rows(reveal)` gives its text and bars as they are now, and must not change the machine. The variables
    and arrays named in `secrets` are masked all over the inspector. `reveal` is true while the user asks
    to see them.
    """

    title: str  # for its tab: up to five letters
    rows: Callable[[bool], Sequence[str | Bar]]
    secrets: Collection[str] = ()
