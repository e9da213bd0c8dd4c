import sys
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from emu import Machine
from emu.ui import NoScreenError, Options, show, window
from emu.ui.controls import clipboard_text
from emu.ui.painting import draw_picture, picture_area
from emu.ui.sizes import window_size
from emu.video.frame import Frame
from emu.video.palettes import ORANGE, PALETTES
from emu.video.pixels import pixels
from tests.emu.ui.window_desk import WindowDesk, display  # noqa: F401

ALL_ORANGE = "10 GR: POKE -16302,0: COLOR=9: FOR Y=0 TO 47: HLIN 0,39 AT Y: NEXT\n20 GOTO 20"
CONTROLS = "10 X=PDL(0): FOR I=1 TO 9: NEXT: Y=PDL(1): A=PEEK(-16287)>127: B=PEEK(-16286)>127: N=N+A: GOTO 10"
EVERY_CODE = Frame((bytes(range(256)) * 4)[:960])


def orange_area():
    surface = pygame.display.get_surface()
    (area,) = pygame.mask.from_threshold(surface, PALETTES["full"][ORANGE], (9, 9, 9)).get_bounding_rects()
    return area


def test_typing_reaches_the_apple_and_the_answer_reaches_the_window(machine):
    desk = WindowDesk(machine)
    desk.write("gr:color=9:plot 0,0")
    desk.wait()
    assert orange_area().size == (21, 12)


def test_control_keys_reach_the_apple_but_altgr_is_not_ctrl():
    desk = WindowDesk(Machine(), "10 GOTO 10")
    desk.press(pygame.K_c, pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    assert "BREAK IN 10" not in desk.screen
    desk.press(pygame.K_c, pygame.KMOD_LCTRL)
    assert "BREAK IN 10" in desk.screen


def test_a_held_command_key_acts_once():
    desk = WindowDesk(Machine())
    desk.post(pygame.KEYDOWN, key=pygame.K_F10, mod=0)
    desk.press(pygame.K_F10)
    assert desk.session.view().colour == "white"


@pytest.mark.parametrize(
    "keys",
    [(pygame.K_v, pygame.KMOD_LCTRL), (pygame.K_v, pygame.KMOD_LGUI), (pygame.K_INSERT, pygame.KMOD_LSHIFT)],
)
def test_the_usual_keys_paste(monkeypatch, keys):
    monkeypatch.setattr(window, "clipboard_text", lambda: "print 6*7\n")
    desk = WindowDesk(Machine())
    desk.press(*keys)
    assert "42" in desk.screen


def test_a_waiting_window_is_drawn_only_when_the_cursor_flashes(monkeypatch):
    desk, flips = WindowDesk(Machine()), []
    desk.wait()
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(1))
    desk.wait(2)
    assert len(flips) == 8


@pytest.mark.parametrize("size", [(600, 432), (1000, 400), (400, 700), (777, 555)])
def test_the_picture_keeps_its_shape_and_fills_a_window_of_any_size(size):
    desk = WindowDesk(Machine(), ALL_ORANGE)
    desk.wait(1)
    desk.resize(size)
    area = orange_area()
    assert area.width / area.height == pytest.approx(280 / 192, rel=0.01)
    assert max(area.width / size[0], area.height / size[1]) > 0.75
    assert area.centerx == pytest.approx(size[0] / 2, abs=1)


@pytest.mark.parametrize("size", [(1, 1), (5, 300), (300, 5)])
def test_a_window_too_small_to_read_still_takes_keys(size):
    desk = WindowDesk(Machine())
    desk.resize(size)
    desk.write("10 END")
    desk.press(pygame.K_F2)
    assert desk.card.startswith("Save the program")


@pytest.mark.parametrize("scale", [1, 2, 3, 5])
def test_at_a_whole_scale_each_dot_is_a_sharp_square(scale):
    surface = pygame.Surface((280 * scale, 192 * scale))
    draw_picture(surface, surface.get_rect(), EVERY_CODE, "white", True)
    dots = np.where(np.frombuffer(pixels(EVERY_CODE), np.uint8).reshape(192, -1)[:, ::2], 255, 0)
    assert (dots.repeat(scale, 0).repeat(scale, 1) == pygame.surfarray.array_red(surface).T).all()


def test_a_scale_is_made_whole_only_where_little_is_lost():
    assert picture_area(pygame.Rect(0, 0, 940, 2000)).width == 3 * 280
    assert picture_area(pygame.Rect(0, 0, 438, 2000)).width == 1.5 * 280


def test_f11_fills_the_display_and_goes_back():
    desk, size = WindowDesk(Machine()), pygame.display.get_window_size()
    desk.press(pygame.K_F11)
    assert pygame.display.get_window_size() == pygame.display.get_desktop_sizes()[0] != size
    desk.press(pygame.K_F11)
    assert pygame.display.get_window_size() == size


def test_the_mouse_is_the_paddles_and_even_a_tap_presses_a_button(machine):
    desk = WindowDesk(machine, CONTROLS)
    desk.post(pygame.MOUSEMOTION, pos=(30 + 840 // 4, 9999))
    desk.click((100, 100))
    assert [machine.variable(name) for name in "XYAB"] == pytest.approx([64, 255, 0, 0], abs=0.5)
    assert machine.variable("N") > 0


def test_a_joystick_is_the_paddles_and_the_buttons(machine):
    desk = WindowDesk(machine, CONTROLS)
    for axis, value in enumerate([1.0, -1.0, 0.5]):
        desk.post(pygame.JOYAXISMOTION, axis=axis, value=value)
    for button in (1, 7):
        desk.post(pygame.JOYBUTTONDOWN, button=button)
    desk.wait()
    assert [machine.variable(name) for name in "XYAB"] == [255, 0, 0, 1]


def test_a_key_named_on_the_status_bar_can_be_clicked():
    desk = WindowDesk(Machine())
    desk.click((30, pygame.display.get_window_size()[1] - 10))
    assert desk.card == "Menu"


def test_f9_opens_the_inspector_and_pictures_are_then_slides():
    desk, size = WindowDesk(Machine(), "10 GOTO 10"), pygame.display.get_window_size()
    for _ in range(2):
        desk.press(pygame.K_F9)
        desk.press(pygame.K_p, pygame.KMOD_LCTRL)
    pictures = [pygame.image.load(f"screenshot-{number}.png") for number in (1, 2)]
    assert [picture.get_size() for picture in pictures] == [(1280, 720), (560, 384)]
    assert pygame.display.get_window_size() == size


def test_a_dropped_file_is_opened(tmp_path):
    (tmp_path / "dropped.bas").write_text("10 END\n")
    machine = Machine()
    desk = WindowDesk(machine)
    desk.post(pygame.DROPFILE, file=str(tmp_path / "dropped.bas"))
    desk.wait()
    assert (str(machine.program[0]), pygame.display.get_caption()[0]) == ("10 END", "dropped.bas")


def test_the_close_button_asks_about_unsaved_typing():
    desk = WindowDesk(Machine())
    desk.post(pygame.TEXTINPUT, text="10 END")
    desk.post(pygame.QUIT)
    desk.wait()
    assert "Save your program" in desk.card
    assert not desk.session.over


def test_show_returns_when_the_window_is_closed(tmp_path):
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    show(Machine(), Options(screenshot=tmp_path / "last.png"))
    assert (tmp_path / "last.png").exists()
    assert not pygame.display.get_init()


def test_with_no_display_and_no_terminal_show_says_so(monkeypatch):
    pygame.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-display")
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(NoScreenError, match="no display"):
        show(Machine())


@pytest.mark.parametrize("with_aside", [False, True])
@pytest.mark.parametrize("desktop", [(1280, 720), (1366, 768), (1440, 900), (1920, 1080), (3840, 2160)])
def test_the_window_takes_most_of_the_desktops_height_and_fits_on_it(desktop, with_aside):
    width, height = window_size(desktop, with_aside)
    assert width < desktop[0]
    assert 0.7 * desktop[1] < height <= 0.9 * desktop[1]


def test_a_long_title_gives_way_to_the_buttons():
    desk = WindowDesk(Machine(), title="t" * 200)
    desk.click_on("Quit")
    assert desk.session.over


def test_control_keys_and_the_menus_letters_work_on_a_russian_layout():
    desk = WindowDesk(Machine(), "10 GOTO 10")
    desk.press(0x441, pygame.KMOD_LCTRL, scancode=pygame.KSCAN_C)
    assert "BREAK IN 10" in desk.screen
    desk.press(0x449, pygame.KMOD_LCTRL, scancode=pygame.KSCAN_O)
    desk.post(pygame.KEYDOWN, key=0x44C, mod=0, scancode=pygame.KSCAN_M)
    desk.post(pygame.TEXTINPUT, text="\u044c")
    desk.press(0x439, pygame.KMOD_LCTRL, scancode=pygame.KSCAN_Q)
    assert (desk.session.view().colour, desk.session.over) == ("white", True)


def test_a_latin_layout_keeps_its_own_letters():
    desk = WindowDesk(Machine())
    desk.press(pygame.K_a, pygame.KMOD_LCTRL, scancode=pygame.KSCAN_Q)  # as on AZERTY
    assert not desk.session.over


@pytest.mark.parametrize(("platform", "encoding"), [("win32", "utf-16-le"), ("linux", "utf-8")])
def test_the_clipboard_is_read_as_each_system_gives_it(monkeypatch, platform, encoding):
    text = "IT\u2019S \u2013 OK"
    scrap = SimpleNamespace(init=lambda: None, get=lambda _: f"{text}\0junk".encode(encoding))
    monkeypatch.setattr(pygame, "scrap", scrap)
    monkeypatch.setattr(sys, "platform", platform)
    assert clipboard_text() == text


def test_the_mouse_finds_a_file_in_a_long_list_and_runs_it(tmp_path):
    (tmp_path / "work").mkdir()
    for number in range(40):
        (tmp_path / "work" / f"\u00e9{number:02}.bas").write_text(f"10 PRINT {number}+1000")
    desk = WindowDesk(Machine())
    desk.click_on("Menu", "Open", "work")
    desk.click(desk.window._card.next_page[0].center)
    desk.click_on("\u00e925", "Menu", "Run")
    assert "1025" in desk.screen


def test_a_click_outside_a_card_closes_it_and_presses_no_button():
    machine = Machine()
    desk = WindowDesk(machine, CONTROLS)
    desk.click_on("Menu")
    desk.click((2, 2))
    assert (desk.card, machine.variable("N")) == ("", 0)


@pytest.mark.parametrize("size", [(1, 1), (5, 300), (300, 200)])
def test_a_card_is_drawn_in_a_window_of_any_size(size):
    desk = WindowDesk(Machine())
    desk.resize(size)
    desk.type("Ctrl-O", "q")
    assert desk.session.over
