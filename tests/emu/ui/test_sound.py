import random

import numpy as np
import pygame
import pytest

from emu.hardware.bus import CYCLES_PER_SECOND, Bus
from emu.hardware.speaker import SAMPLE_RATE, Speaker
from emu.ui import sound

FRAME = CYCLES_PER_SECOND // 60
HALF_WAVE = 1160


class Channel:
    """Plays by the bus's clock. Like the mixer's, it holds the piece that is playing and one more."""

    def __init__(self, bus):
        self._bus = bus
        self._last_starts = self._last_ends = 0
        self.heard = b""
        self.starts_from_silence = 0

    def get_busy(self):
        return self._bus.cycles < self._last_ends

    def get_queue(self):
        return self._bus.cycles < self._last_starts

    def queue(self, piece):
        assert not self.get_queue()
        self.starts_from_silence += not self.get_busy()
        self._last_starts = max(self._last_ends, self._bus.cycles)
        self._last_ends = self._last_starts + len(piece) / 2 / SAMPLE_RATE * CYCLES_PER_SECOND
        self.heard += piece


@pytest.fixture
def bus():
    return Bus()


@pytest.fixture
def channel(bus, monkeypatch):
    channel = Channel(bus)
    monkeypatch.setattr(sound, "open_mixer", lambda: True)
    monkeypatch.setattr(pygame.mixer, "Channel", lambda number: channel)
    monkeypatch.setattr(pygame.mixer, "Sound", lambda buffer: buffer)
    return channel


def play(bus, clicks, frames, muted=False):
    player = sound.Sound(bus)
    for length in frames:
        bus.clicks.extend(click for click in clicks if bus.cycles < click <= bus.cycles + length)
        bus.cycles += length
        player.play(muted)


def test_a_tone_is_played_whole_and_with_no_gap_though_frames_come_late(bus, channel):
    clicks, chance = range(HALF_WAVE, 4 * CYCLES_PER_SECOND, HALF_WAVE), random.Random(1)
    play(bus, clicks, [chance.randrange(FRAME, FRAME * 7 // 4) for _ in range(250)])
    heard = np.frombuffer(channel.heard, np.int16)
    assert len(heard) > 4 * SAMPLE_RATE
    np.testing.assert_allclose(heard, Speaker().sound(clicks, bus.cycles)[: len(heard)], atol=1)
    assert channel.starts_from_silence == 1


def test_a_lone_click_is_heard_and_then_the_mixer_is_left_alone(bus, channel):
    play(bus, [100], [FRAME] * 120)
    assert any(channel.heard)
    assert len(channel.heard) / 2 < SAMPLE_RATE / 5


def test_muted_clicks_are_dropped(bus, channel):
    play(bus, [100], [FRAME] * 20, muted=True)
    assert (channel.heard, list(bus.clicks)) == (b"", [])


@pytest.mark.parametrize("jump", [-10 * FRAME, 60 * CYCLES_PER_SECOND])
def test_a_jump_of_the_clock_is_not_played(bus, channel, jump):
    bus.cycles = 20 * FRAME
    play(bus, [bus.cycles + 100], [jump] + [FRAME] * 5)
    assert channel.heard == b""


@pytest.mark.parametrize(("driver", "plays"), [("dummy", True), ("no-such-device", False)])
def test_the_real_mixer_plays_or_with_no_device_stays_quiet(bus, monkeypatch, capfd, driver, plays):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    play(bus, range(HALF_WAVE, 10 * FRAME, HALF_WAVE), [FRAME] * 10)
    opened = pygame.mixer.get_init()
    pygame.mixer.quit()
    assert opened == ((SAMPLE_RATE, -16, 1) if plays else None)
    assert capfd.readouterr().err == ""
