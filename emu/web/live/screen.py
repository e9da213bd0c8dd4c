"""What the page is sent of the Apple's picture, text and sound."""

from emu.hardware.bus import Bus
from emu.hardware.speaker import Listener
from emu.hardware.text_page import screen_rows
from emu.session.session import Session, View
from emu.video.font import CELL_HEIGHT
from emu.video.palettes import FULL_COLOUR, PALETTES, colour_after
from emu.video.pixels import PIXELS_ACROSS, pixels
from emu.web.live.wire import State

_BAND = CELL_HEIGHT * PIXELS_ACROSS


class Screen:
    def __init__(self) -> None:
        self.colour = FULL_COLOUR
        self._drawn: object = None
        self._bands: dict[int, bytes] = {}  # as the page has them, by their first pixels
        self._hearing: tuple[Bus, Listener] | None = None

    def change_colour(self) -> None:
        self.colour, self._bands = colour_after(self.colour), {}

    def picture(self, view: View) -> State:
        """Return the bands of pixels that have changed, and the text, in which rows of graphics are blank."""
        frame = view.frame
        if self._drawn == (frame, view.flash, self.colour):
            return {}
        self._drawn = frame, view.flash, self.colour
        rows = screen_rows(frame.codes, frame.lower_case)
        whole = pixels(frame, self.colour, view.flash)
        bands = {start: whole[start : start + _BAND] for start in range(0, len(whole), _BAND)}
        changed = [(start, band) for start, band in bands.items() if self._bands.get(start) != band]
        self._bands = bands
        return {
            "picture": {"bands": changed, "palette": PALETTES[self.colour]},
            "text": "\n".join([""] * frame.graphics_rows + rows[frame.graphics_rows :]),
        }

    def sound(self, session: Session) -> State:
        if not session.live:
            return {}
        bus = session.live.machine.bus
        if self._hearing is None or self._hearing[0] is not bus:
            self._hearing = bus, Listener(bus)
        samples = self._hearing[1].listen(muted=session.turbo or session.hurrying)
        return {"sound": samples} if samples else {}
