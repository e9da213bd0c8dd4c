"""Turns the time on the wall into cycles. Nothing else in the machine reads the wall clock."""

import time
from collections.abc import Callable

from emu.hardware.bus import CYCLES_PER_SECOND

FRAME_SECONDS = 1 / 60
LONGEST_CATCH_UP_SECONDS = 0.1  # after a stall the machine falls behind, and does not race
_TURBO_SLICE_CYCLES = round(FRAME_SECONDS * CYCLES_PER_SECOND)


class Pacer:
    def __init__(
        self, clock: Callable[[], float] = time.perf_counter, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._clock = clock
        self._sleep = sleep
        self._began = self._next_frame = clock()
        self.cycles = 0  # the wall time of this frame, counted from the first
        self._elapsed = 0

    def wait_for_frame(self) -> None:
        """Sleep until the next frame is due, and begin it."""
        now = self._clock()
        self._next_frame = max(self._next_frame + FRAME_SECONDS, now)
        self._sleep(self._next_frame - now)
        self.begin_frame()

    def begin_frame(self) -> None:
        """Read the clock. A front end that is woken for each frame, as a page is, calls only this."""
        before, self.cycles = self.cycles, round((self._clock() - self._began) * CYCLES_PER_SECOND)
        self._elapsed = min(self.cycles - before, round(LONGEST_CATCH_UP_SECONDS * CYCLES_PER_SECOND))

    def run_frame(self, advance: Callable[[int], bool], turbo: bool) -> None:
        """Call `advance` with the cycles that are due. In turbo, go on for a frame while it stays busy."""
        frame_ends = self._clock() + FRAME_SECONDS
        busy = advance(self._elapsed)
        while turbo and busy and self._clock() < frame_ends:
            busy = advance(_TURBO_SLICE_CYCLES)
