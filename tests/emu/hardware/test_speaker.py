from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emu.hardware.bus import CYCLES_PER_SECOND
from emu.hardware.speaker import SAMPLE_RATE, Speaker
from tests.support import ROOT, run


def pitch(clicks):
    """The strongest frequency in the sound of these clicks."""
    samples = Speaker(clicks[0]).sound(clicks, clicks[-1])
    return abs(np.fft.rfft(samples, 4 * SAMPLE_RATE)).argmax() / 4


def notes(clicks):
    """Split at each rest."""
    starts = [index for index, pair in enumerate(pairwise(clicks), 1) if pair[1] - pair[0] > 5000]
    return [clicks[start:end] for start, end in pairwise([0, *starts, len(clicks)])]


def clicks_of(machine, listing, max_seconds=600):
    machine.bus.clicks.clear()
    run(machine, listing, max_seconds=max_seconds)
    return list(machine.bus.clicks)


@pytest.mark.parametrize("hertz", [55, 440, 4000])
def test_two_clicks_make_one_wave(hertz):
    clicks = [round(number * CYCLES_PER_SECOND / hertz / 2) for number in range(hertz)]
    assert pitch(clicks) == pytest.approx(hertz, rel=0.005)


def test_the_demo_tune_is_played_in_tune(machine):
    d, e, f, g = 293.66, 329.63, 349.23, 392
    heard = notes(clicks_of(machine, ROOT / "basic" / "tune.bas", max_seconds=4))[:8]
    assert [pitch(note) for note in heard] == pytest.approx([e, e, f, g, g, f, e, d], rel=0.005)


def test_the_bell_is_a_tenth_of_a_second_at_935_hertz(machine):
    clicks = clicks_of(machine, "10 PRINT CHR$(7)")
    assert pitch(clicks) == pytest.approx(935, abs=3)
    assert (clicks[-1] - clicks[0]) / CYCLES_PER_SECOND == pytest.approx(0.1, abs=0.005)


def test_a_click_dies_away_to_true_silence():
    speaker = Speaker()
    samples = speaker.sound([100], CYCLES_PER_SECOND // 5)
    assert max(map(abs, samples)) > 5000
    assert not any(samples[SAMPLE_RATE // 10 :])
    assert speaker.is_silent(CYCLES_PER_SECOND // 5)


@given(st.sets(st.integers(1, 20_000)), st.sets(st.integers(1, 20_000)))
def test_the_sound_does_not_depend_on_how_time_is_sliced(clicks, cuts):
    clicks, speaker = sorted(clicks), Speaker()
    slices = [
        speaker.sound([click for click in clicks if start < click <= end], end)
        for start, end in pairwise([0, *sorted(cuts), 20_001])
    ]
    np.testing.assert_allclose(np.concatenate(slices), Speaker().sound(clicks, 20_001), atol=1)
