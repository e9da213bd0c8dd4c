"""Says where the Apple's screen and each part of the inspector stand on a grid of character cells."""

from collections.abc import Mapping
from typing import NamedTuple

from emu.inspector.sheet import SIDE_WIDTH, VIEW_WIDTH


class Area(NamedTuple):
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
    screen: Area
    places: Mapping[str, Area]  # by the name of the part that stands there


FULL = Layout(
    columns=85,
    rows=26,
    screen=Area(1, 0, VIEW_WIDTH, 15),
    places={
        "controls": Area(40, 0, SIDE_WIDTH),
        "history": Area(40, 1, SIDE_WIDTH),
        "state": Area(40, 2, SIDE_WIDTH, banded=True),
        "listing": Area(40, 3, SIDE_WIDTH, 14),
        "frames": Area(40, 17, SIDE_WIDTH, banded=True),
        "variables": Area(40, 18, SIDE_WIDTH, 8),
        "tabs": Area(1, 15, VIEW_WIDTH),
        "view": Area(1, 16, VIEW_WIDTH, 10),
    },
)

# At 1280x720 this gives the Apple three whole pixels a dot, and the text beside it is larger still.
PROJECTOR = Layout(
    columns=71,
    rows=21,
    screen=Area(0, 0, 47, 18),
    places={
        "state": Area(1, 18, SIDE_WIDTH, banded=True),
        "controls": Area(1, 19, SIDE_WIDTH),
        "history": Area(1, 20, SIDE_WIDTH),
        "beside": Area(48, 1, 22, 20),
    },
)
