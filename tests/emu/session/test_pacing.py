import pytest

from emu.hardware.bus import CYCLES_PER_SECOND
from emu.session.pacing import Pacer
from tests.emu.ui.desk import Clock


def paced(frames, work, turbo=False, busy=True):
    """The wall seconds and the emulated seconds of frames in which each slice takes `work` seconds."""
    clock, slices = Clock(), []
    pacer = Pacer(clock, clock.sleep)

    def advance(cycles):
        slices.append(cycles)
        clock.sleep(work)
        return busy

    for _ in range(frames):
        pacer.wait_for_frame()
        pacer.run_frame(advance, turbo)
    return clock.now - work, sum(slices) / CYCLES_PER_SECOND


def test_sixty_frames_are_a_second_on_the_wall_and_in_the_machine():
    assert paced(60, work=0.01) == pytest.approx((1, 1))


def test_a_slow_host_drops_frames_and_keeps_the_real_speed():
    wall, emulated = paced(60, work=0.05)
    assert wall > 2.9
    assert emulated == pytest.approx(wall)


def test_the_machine_does_not_race_after_a_stall():
    assert paced(2, work=60)[1] < 0.2


def test_turbo_fills_each_frame_with_work():
    wall, emulated = paced(60, work=0.001, turbo=True)
    assert emulated / wall == pytest.approx(1 / 60 / 0.001, rel=0.1)


def test_turbo_does_not_hurry_a_machine_that_waits():
    assert paced(60, work=0.001, turbo=True, busy=False) == pytest.approx((1, 1))
