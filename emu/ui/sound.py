"""Plays the speaker through pygame's mixer."""

import pygame

from emu.hardware.bus import Bus
from emu.hardware.speaker import SAMPLE_RATE, Listener
from emu.ui.quiet import standard_error_shut

__all__ = ["SAMPLE_RATE", "Sound", "open_mixer"]

_BYTES_PER_SECOND = 2 * SAMPLE_RATE
# The mixer holds the piece that is playing and one more. These sizes let a frame be 30 ms late with no gap.
_FIRST_PIECE_BYTES = _BYTES_PER_SECOND * 80 // 1000
_NEXT_PIECE_BYTES = _BYTES_PER_SECOND * 45 // 1000
_LONGEST_BACKLOG_BYTES = _BYTES_PER_SECOND // 2


class Sound:
    """Opens the audio device at the first click. If there is none, it stays silent."""

    def __init__(self, bus: Bus) -> None:
        self._listener = Listener(bus)
        self._backlog = b""
        self._has_device = True

    def play(self, muted: bool) -> None:
        """Sound what the speaker has done since the last call."""
        self._backlog += self._listener.listen(muted or not self._has_device)
        if self._backlog:
            self._feed_mixer()

    def _feed_mixer(self) -> None:
        self._has_device = open_mixer()
        if not self._has_device:
            self._backlog = b""
            return
        channel = pygame.mixer.Channel(0)
        enough = _NEXT_PIECE_BYTES if channel.get_busy() else _FIRST_PIECE_BYTES
        if channel.get_queue():
            self._backlog = self._backlog[-_LONGEST_BACKLOG_BYTES:]
        elif len(self._backlog) >= enough or self._listener.is_silent:
            channel.queue(pygame.mixer.Sound(buffer=self._backlog))
            self._backlog = b""


def open_mixer() -> bool:
    """Start the mixer for one channel of 16-bit samples, and say whether there is an audio device."""
    try:
        if not pygame.mixer.get_init():
            with standard_error_shut():  # with no sound card, ALSA has a dozen complaints
                pygame.mixer.init(SAMPLE_RATE, size=-16, channels=1, buffer=512, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # the second if pygame was built without a mixer
        return False
    return True
