"""Makes animated GIFs that play at the real machine's pace."""

from pathlib import Path
from typing import Protocol

from PIL import GifImagePlugin, Image, ImageChops

from emu.engine import Result
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.host.files import write_whole
from emu.video.frame import Frame, HasBus, capture, flash_at
from emu.video.palettes import FULL_COLOUR
from emu.video.still import to_image

# A GIF counts time in hundredths of a second, and browsers slow down any picture that lasts only one.
_TICK_HUNDREDTHS = 4
_TICK_SECONDS = _TICK_HUNDREDTHS / 100
_LONGEST_TICKS = 0xFFFF // _TICK_HUNDREDTHS
_LAST_FRAME_SECONDS = 0.5
_GIF_TRAILER = b";"


class Runnable(HasBus, Protocol):
    """A film needs this much of a Machine."""

    @property
    def cycles(self) -> int: ...

    def run(self, max_seconds: float) -> Result: ...


class Film:
    """Compresses each picture as it comes, so that a long run needs little more memory than its file."""

    def __init__(self, colour: str = FULL_COLOUR) -> None:
        self._colour = colour
        self._encoded = bytearray()
        self._seconds = 0.0
        self._ticks = 0
        self._frame: Frame | None = None
        self._flash = True
        self._written: Image.Image | None = None
        self._pending: Image.Image | None = None  # written once we know how long it lasts
        self._pending_ticks = 0

    def record(self, machine: Runnable, max_seconds: float = 600) -> Result:
        """Do what `machine.run` does, and film it."""
        deadline = machine.cycles + round(max_seconds * CYCLES_PER_SECOND)
        output, text = [], []
        while True:
            before = machine.cycles
            next_tick = (self._ticks + 1) * _TICK_SECONDS - self._seconds  # sooner after a slice that overran
            result = machine.run(min(next_tick, (deadline - before) / CYCLES_PER_SECOND))
            self.add(capture(machine), (result.cycles - before) / CYCLES_PER_SECOND)
            output.append(result.output)
            text.append(result.text)
            if result.stop != "limit" or result.cycles >= deadline:
                return result._replace(output="".join(output), text="".join(text))

    def add(self, frame: Frame, seconds: float) -> None:
        """Show a frame for so long, with its flashing characters flashing."""
        self._seconds += seconds
        while self._ticks < round(self._seconds / _TICK_SECONDS) or frame != self._frame:
            flash = flash_at(round(self._ticks * _TICK_SECONDS * CYCLES_PER_SECOND))
            if frame != self._frame or (flash != self._flash and frame.flashes):
                self._frame, self._flash = frame, flash
                self._cut_to(to_image(frame, self._colour, flash))
                continue
            if self._pending_ticks == _LONGEST_TICKS:
                self._write_pending()
            self._ticks += 1
            self._pending_ticks += 1

    def save(self, path: Path) -> None:
        """Linger on the last frame, and write the file."""
        if self._frame is None:
            raise ValueError("nothing has been filmed")
        self.add(self._frame, _LAST_FRAME_SECONDS)
        self._write_pending()
        write_whole(path, bytes(self._encoded) + _GIF_TRAILER)

    def _cut_to(self, picture: Image.Image) -> None:
        if picture != self._pending:
            self._write_pending()
            self._pending = picture

    def _write_pending(self) -> None:
        """Encode the picture that is waiting. Pillow's own writer would hold every picture until the end."""
        if self._pending is None or not self._pending_ticks:
            return
        if self._written is None:
            header, _ = GifImagePlugin.getheader(self._pending.copy(), info={"loop": 0})
            self._encoded += b"".join(header)
        area = _changed_area(self._written, self._pending)
        pieces = GifImagePlugin.getdata(
            self._pending.crop(area),
            offset=area[:2],
            duration=10 * _TICK_HUNDREDTHS * self._pending_ticks,
            disposal=1,  # leave it in place, under the next
        )
        self._encoded += b"".join(pieces)
        self._written, self._pending_ticks = self._pending, 0


def _changed_area(before: Image.Image | None, after: Image.Image) -> tuple[int, int, int, int]:
    """Return the box that holds every difference. If there is none, it holds one pixel, which is two rows."""
    if before is None:
        return 0, 0, *after.size
    return ImageChops.difference(before, after).getbbox() or (0, 0, 1, 2)
