"""A few notes, made here, that tell how the fight is going."""

import numpy as np
import pygame

from emu.ui.sound import SAMPLE_RATE, open_mixer
from pyundercut.duel.astronomers import Outcome
from pyundercut.duel.fight import Fight, Phase

Tune = tuple[int, ...]  # semitones above the A of 440 Hz

HOLD, REVEAL = (-17,), (7,)
VICTORY, DEFEAT = (3, 7, 10, 15, 10, 15, 19), (-2, -5, -9, -14, -21)
BY_OUTCOME = {Outcome.WIN: (3, 10, 15), Outcome.DRAW: (-2, -2), Outcome.LOSS: (-9, -15)}

NOTE_SECONDS, RING_SECONDS = 0.08, 0.5


def tune_for(fight: Fight) -> Tune:
    """Return what to play on reaching a fight's present phase."""
    if fight.phase is Phase.OVER:
        return VICTORY if fight.won else DEFEAT
    if fight.phase is Phase.READY:
        return BY_OUTCOME[fight.rounds[-1].outcome] if fight.rounds else ()
    return HOLD if fight.phase is Phase.HOLDING else REVEAL


def samples(tune: Tune) -> bytes:
    """Sound the notes as chimes, each ringing on under the next, in 16-bit mono."""
    time = np.arange(round(RING_SECONDS * SAMPLE_RATE)) / SAMPLE_RATE
    loudness = np.minimum(time / 0.004, 1) * np.exp(-12 * time)
    step = round(NOTE_SECONDS * SAMPLE_RATE)
    wave = np.zeros(step * len(tune) + len(time))
    for place, note in enumerate(tune):
        angle = 2 * np.pi * 440 * 2 ** (note / 12) * time
        wave[place * step :][: len(time)] += loudness * (np.sin(angle) + 0.3 * np.sin(2 * angle))
    return (5000 * wave).astype(np.int16).tobytes()


class Tones:
    """Plays a tune whenever the fight moves on. With no audio device it stays silent."""

    def __init__(self, muted: bool) -> None:
        self.muted = muted
        self._has_device = open_mixer()
        self._heard: set[tuple[Phase, int]] = set()  # so that a cancelled hold does not repeat a tune
        self._fight: Fight | None = None

    def follow(self, fight: Fight | None) -> None:
        if fight is not self._fight:
            self._fight, self._heard = fight, set()
        if fight and (moment := (fight.phase, len(fight.rounds))) not in self._heard:
            self._heard.add(moment)
            if self._has_device and not self.muted and (tune := tune_for(fight)):
                pygame.mixer.Sound(buffer=samples(tune)).play()
