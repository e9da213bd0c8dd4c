"""Says where the Apple's screen and each part of the inspector stand on a grid of character cells."""

from collections.abc import Mapping
from typing import NamedTuple

from emu.inspector.sheet import SIDE_WIDTH, VIEW_WIDTH


class Place(NamedTuple):
    column: int
    top: int
    width: int
    height: int = 1
    banded: bool = False  # set off from its neighbours

    def holds(self, column: float, row: float) -> bool:
        """Say whether a point is in the place, or on the scroll bar to its right."""
        return 0 <= column - self.column < self.width + 1 and 0 <= row - self.top < self.height


class Layout(NamedTuple):
    columns: int
    rows: int
    screen: Place
    places: Mapping[str, Place]  # by the name of the part that stands there


FULL = Layout(
    columns=85,
    rows=26,
    screen=Place(1, 0, VIEW_WIDTH, 15),
    places={
        "controls": Place(40, 0, SIDE_WIDTH),
        "history": Place(40, 1, SIDE_WIDTH),
        "state": Place(40, 2, SIDE_WIDTH, banded=True),
        "listing": Place(40, 3, SIDE_WIDTH, 14),
        "frames": Place(40, 17, SIDE_WIDTH, banded=True),
        "variables": Place(40, 18, SIDE_WIDTH, 8),
        "tabs": Place(1, 15, VIEW_WIDTH),
        "view": Place(1, 16, VIEW_WIDTH, 10),
    },
)

# At 1280x720 this gives the Apple three whole pixels a dot, and the text beside it is larger still.
PROJECTOR = Layout(
    columns=71,
    rows=21,
    screen=Place(0, 0, 47, 18),
    places={
        "state": Place(1, 18, SIDE_WIDTH, banded=True),
        "controls": Place(1, 19, SIDE_WIDTH),
        "history": Place(1, 20, SIDE_WIDTH),
        "beside": Place(48, 1, 22, 20),
    },
)
