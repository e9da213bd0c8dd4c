"""What the page is sent of the Apple's picture, text and sound."""

from emu.hardware.bus import Bus
from emu.hardware.speaker import Listener
from emu.hardware.text_page import screen_rows
from emu.session.session import Session, View
from emu.video.palettes import FULL_COLOUR, PALETTES
from emu.video.pixels import pixels
from emu.web.live.wire import State


class Screen:
    def __init__(self) -> None:
        self.colour = FULL_COLOUR
        self._drawn: object = None
        self._hearing: tuple[Bus, Listener] | None = None

    def change_colour(self) -> None:
        names = list(PALETTES)
        self.colour = names[(names.index(self.colour) + 1) % len(names)]

    def picture(self, view: View) -> State:
        """Return the pixels and the text, or nothing if they are as they were. Rows of graphics are blank."""
        frame = view.frame
        if self._drawn == (frame, view.flash, self.colour):
            return {}
        self._drawn = frame, view.flash, self.colour
        rows = screen_rows(frame.codes, frame.lower_case)
        return {
            "picture": {"pixels": pixels(frame, self.colour, view.flash), "palette": PALETTES[self.colour]},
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
