import random
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageSequence

from emu.video.film import Film
from emu.video.frame import Frame
from emu.video.still import save_screenshot
from tests.support import run

BLANK = b"\xa0" * 960


def played(film, folder):
    """Each picture as a viewer shows it, with its milliseconds."""
    film.save(folder / "film.gif")
    with Image.open(folder / "film.gif") as gif:
        return [
            (np.array(each.convert("RGB")), each.info["duration"]) for each in ImageSequence.Iterator(gif)
        ]


@pytest.mark.parametrize("colour", ["full", "amber"])
def test_each_picture_of_a_film_is_its_frames_screenshot(tmp_path, colour):
    noise = random.Random(1).randbytes
    frames = [Frame(BLANK), Frame(BLANK[:500] + b"\xc1" + BLANK[501:]), Frame(noise(960), 24)]
    frames += [Frame(BLANK, 20, noise(0x2000)), Frame(BLANK)]
    film = Film(colour)
    for frame in frames:
        film.add(frame, 0.2)
    pictures = played(film, tmp_path)
    assert [duration for _, duration in pictures[:-1]] == [200] * 4
    for frame, (picture, _) in zip(frames, pictures, strict=True):
        save_screenshot(tmp_path / "still.png", frame, colour)
        with Image.open(tmp_path / "still.png") as still:
            assert (picture == np.array(still)).all()


def test_frames_too_quick_for_a_gif_are_dropped_without_losing_time(tmp_path):
    film = Film()
    for number in range(120):
        film.add(Frame(BLANK[:number] + b"\xc1" + BLANK[number + 1 :]), 1 / 60)
    durations = [duration for _, duration in played(film, tmp_path)]
    assert min(durations) >= 20
    assert sum(durations) == pytest.approx(2500, abs=40)


def test_the_cursor_flashes_twice_a_second_in_a_film(tmp_path):
    film = Film()
    film.add(Frame(b"\x60" + BLANK[1:]), 1.5)
    assert [bool(picture.any()) for picture, _ in played(film, tmp_path)] == [True, False] * 4


def test_a_picture_may_last_longer_than_a_gifs_counter_goes(tmp_path):
    film = Film()
    film.add(Frame(BLANK), 1000)
    assert sum(duration for _, duration in played(film, tmp_path)) == pytest.approx(1_000_500, abs=40)


def test_a_film_keeps_little_but_its_file(tmp_path):
    film = Film()
    tracemalloc.start()
    for number in range(200):
        film.add(Frame(BLANK[:number] + b"\xc1" + BLANK[number + 1 :]), 0.04)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 10 * 560 * 192


def test_filming_does_not_change_a_run(machine):
    listing, start = "10 FOR I=1 TO 60: PRINT RND(1),I: NEXT: INPUT A$: PRINT A$", machine.snapshot()
    plain, ram = run(machine, listing, "OK\n", seed=3), machine.ram
    machine.restore(start)
    machine.load(listing)
    machine.start(3)
    machine.type("OK\n")
    assert Film().record(machine) == plain
    assert machine.ram == ram
