from itertools import count

import numpy as np
import pygame
import pytest
from pygame.event import Event

from pyundercut.cli import main
from pyundercut.duel import tones
from pyundercut.duel import window as window_module
from pyundercut.duel.astronomers import ASTRONOMERS, EDDINGTON, GUTH, SUNYAEV
from pyundercut.duel.fight import Phase
from pyundercut.duel.mouse import CARDS, HANDS, LEAVE, LONGER, NEXT
from pyundercut.duel.sitting import Sitting
from pyundercut.duel.theme import PLAYER, RIVAL_COLOURS
from pyundercut.duel.window import Window
from tests.pyundercut.duel.scripted import play

SCALE = 0.5


@pytest.fixture
def sitting():
    return Sitting(seed=1)


@pytest.fixture
def window(sitting):
    pygame.display.init()
    opened = Window(sitting, fullscreen=False, muted=False)
    pygame.display.set_mode((1280 * SCALE, 720 * SCALE))
    yield opened
    pygame.quit()


def down(key):
    return Event(pygame.KEYDOWN, key=key)


def up(key):
    return Event(pygame.KEYUP, key=key)


def press_mouse(window, button, start, seconds=0.08):
    details = {"button": pygame.BUTTON_LEFT, "pos": [SCALE * place for place in button.box.center]}
    window.handle([Event(pygame.MOUSEBUTTONDOWN, details)], start)
    window.handle([], start + seconds)
    window.handle([Event(pygame.MOUSEBUTTONUP, details)], start + seconds)


def picture(window, now):
    window.draw(now)
    return pygame.surfarray.array3d(pygame.display.get_surface())


def test_the_command_plays_a_fight_to_its_end_and_reports_it(monkeypatch, capsys):
    rocks = [down(pygame.K_SPACE), up(pygame.K_SPACE), down(pygame.K_KP1)] * 8
    events, clock = iter([*rocks, Event(pygame.QUIT)]), count(step=0.05)
    monkeypatch.setattr(pygame.event, "wait", lambda milliseconds: next(events))
    monkeypatch.setattr(window_module, "perf_counter", lambda: next(clock))
    assert main(["duel", "Guth", "--seed", "1"]) == 0
    assert capsys.readouterr().out == "Guth beat you in 6 rounds: 0 won, 2 drawn, 4 lost\n"


def test_the_mouse_alone_can_play(window, sitting):
    press_mouse(window, LONGER, 0)
    press_mouse(window, CARDS[3], 1)
    fight = sitting.fight
    assert (fight.astronomer, fight.limit) == (GUTH, 0.5)
    press_mouse(window, HANDS[2], 2, seconds=1)
    assert fight.phase is Phase.ANSWERING
    press_mouse(window, HANDS[2], 3.2)
    assert ([played.hand for played in fight.rounds], fight.phase) == ([2], Phase.READY)
    press_mouse(window, LEAVE, 4)
    assert sitting.fight is None


def test_a_late_click_does_not_start_the_next_round(window, sitting):
    sitting.start(SUNYAEV)
    press_mouse(window, HANDS[0], 0, seconds=1)
    press_mouse(window, HANDS[0], 1.5)
    window.handle([], 9)
    assert (len(sitting.fight.rounds), sitting.fight.phase, sitting.fight.mistimed) == (1, Phase.READY, 1.5)


def test_a_click_on_next_brings_the_next_astronomer(window, sitting):
    sitting.start(SUNYAEV)
    press_mouse(window, NEXT, play(sitting, "w" * 10) + 2)
    assert sitting.fight.astronomer is EDDINGTON


def test_losing_the_focus_is_no_release(window, sitting):
    window.handle([down(pygame.K_1), down(pygame.K_SPACE)], 0)
    window.handle([up(pygame.K_SPACE), Event(pygame.WINDOWFOCUSLOST)], 1)
    window.handle([], 9)
    assert (sitting.fight.phase, sitting.fight.rounds) == (Phase.READY, [])


def test_the_picture_gives_his_hand_away_only_after_the_release(window, sitting):
    holding, released = {}, {}
    while len(released) < 3:
        sitting.start(SUNYAEV)
        sitting.press("space", 1)
        before = picture(window, 1).tobytes()
        sitting.let_go("space", 1)
        hand = sitting.fight.shown_hand
        holding[hand], released[hand] = before, picture(window, 1).tobytes()
    assert (len(set(holding.values())), len(set(released.values()))) == (1, 3)


@pytest.mark.parametrize("astronomer", ASTRONOMERS, ids=lambda astronomer: astronomer.name)
def test_the_bars_show_each_sides_health_through_a_whole_fight(window, sitting, astronomer):
    sitting.start(astronomer)
    fight, now = sitting.fight, 0
    script = iter("lsd" + "w" * 20)
    while fight.phase is not Phase.OVER:
        row = picture(window, now + 2)[:, round(85 * SCALE)]
        lengths = [(row == colour).all(axis=1).sum() for colour in (PLAYER, RIVAL_COLOURS[astronomer])]
        assert [1000 * length / (525 * SCALE) for length in lengths] == pytest.approx(
            fight.health[:2], abs=50
        )
        now = play(sitting, next(script), now + 2)
        window.draw(now + 0.4)  # in the midst of the effects
    assert fight.won
    assert picture(window, now + 2).mean() < picture(window, now).mean()  # the result dims the stage


@pytest.mark.parametrize("size", [(1, 1), (40, 700), (900, 30)])
def test_a_window_of_any_shape_shows_the_menu_and_a_fight(window, sitting, size):
    pygame.display.set_mode(size)
    menu = picture(window, 1)
    sitting.start(GUTH)
    assert not np.array_equal(menu, picture(window, play(sitting, "ll")))


def test_each_step_sounds_once_unless_muted(window, monkeypatch):
    heard, samples = [], tones.samples
    monkeypatch.setattr(tones, "samples", lambda tune: heard.append(tune) or samples(tune))
    hold, release = down(pygame.K_SPACE), up(pygame.K_SPACE)
    steps = [down(pygame.K_1), hold, release, down(pygame.K_r), hold, Event(pygame.WINDOWFOCUSLOST)]
    for event in [*steps, down(pygame.K_m), hold, release]:
        window.handle([event], 0)
    assert heard == [tones.HOLD, tones.REVEAL, tones.BY_OUTCOME[0], tones.HOLD]


def test_no_tune_is_loud_enough_to_wrap_round():
    for tune in (tones.VICTORY, tones.DEFEAT, *tones.BY_OUTCOME.values()):
        assert 2000 < np.abs(np.frombuffer(tones.samples(tune), np.int16)).max() < 16000
