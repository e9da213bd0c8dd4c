"""Turns the times of the speaker's clicks into samples of sound."""

from array import array
from collections.abc import Sequence
from itertools import pairwise
from math import expm1

from emu.hardware.bus import CYCLES_PER_SECOND, Bus

SAMPLE_RATE = 44_100
LOUDNESS = 6000

_CYCLES_PER_SAMPLE = CYCLES_PER_SECOND / SAMPLE_RATE
# Left alone, the cone drifts back to rest. That way silence is zero, and can be cut without a pop.
_SETTLING_CYCLES = CYCLES_PER_SECOND / 100
_SILENT_AFTER_CYCLES = 10 * _SETTLING_CYCLES
_LONGEST_SLICE_CYCLES = CYCLES_PER_SECOND // 2


class Speaker:
    """Each click throws the cone the other way. The sound does not depend on how time is sliced."""

    def __init__(self, cycle: int = 0) -> None:
        self._start = cycle
        self._samples = 0
        self._side = 1.0  # where the first of `_clicks` threw the cone
        self._clicks = [cycle - round(2 * _SILENT_AFTER_CYCLES)]  # the last one heard, then those not yet

    def is_silent(self, cycle: int) -> bool:
        return cycle - self._clicks[-1] > _SILENT_AFTER_CYCLES

    def sound(self, clicks: Sequence[int], until: int) -> "array[int]":
        """Return the 16-bit samples from the last call up to the cycle `until`, given the clicks between."""
        times = [*self._clicks, *clicks]
        first, self._samples = self._samples, int((until - self._start) / _CYCLES_PER_SAMPLE)
        # A sample is the cone's mean position between two edges, which keeps high notes free of aliases.
        areas, area_before, latest = [], 0.0, 0
        for number in range(first, self._samples + 1):
            edge = self._start + number * _CYCLES_PER_SAMPLE
            while latest + 1 < len(times) and times[latest + 1] <= edge:
                area_before += self._side * _area(times[latest + 1] - times[latest])
                self._side, latest = -self._side, latest + 1
            areas.append(area_before + self._side * _area(edge - times[latest]))
        self._clicks = times[latest:]
        return array(
            "h", [round((end - start) * LOUDNESS / _CYCLES_PER_SAMPLE) for start, end in pairwise(areas)]
        )


class Listener:
    """Takes the clicks from a bus once a frame, and gives a front end the samples to play."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._heard_until = bus.cycles
        self._speaker: Speaker | None = None  # None in silence
        bus.clicks.clear()

    @property
    def is_silent(self) -> bool:
        return self._speaker is None

    def listen(self, muted: bool) -> bytes:
        """Return the 16-bit samples since the last call. There are none in silence, turbo or a rewind."""
        start, now = self._heard_until, self._bus.cycles
        clicks = [click for click in self._bus.clicks if start <= click <= now]
        self._bus.clicks.clear()
        self._heard_until = now
        if muted or not 0 <= now - start <= _LONGEST_SLICE_CYCLES or (self.is_silent and not clicks):
            self._speaker = None
            return b""
        speaker = self._speaker or Speaker(start)
        samples = speaker.sound(clicks, now)
        self._speaker = None if speaker.is_silent(now) else speaker
        return samples.tobytes()


def _area(cycles: float) -> float:
    """Integrate the cone's position over so many cycles after a click."""
    return _SETTLING_CYCLES * -expm1(-cycles / _SETTLING_CYCLES)
