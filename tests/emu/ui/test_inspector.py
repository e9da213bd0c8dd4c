import os
import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image

from emu import Machine
from emu.inspector.board import Board
from emu.inspector.layout import FULL, PROJECTOR
from emu.inspector.sheet import Block, Ink, Span
from emu.ui import open_display
from emu.ui.inspector import SLIDE_SIZE, save_slide
from emu.ui.inspector_painting import COLOURS, PAPER, Grid
from emu.ui.window import Window
from tests.emu.ui.desk import Desk
from tests.support import ROOT

COLUMNS, ROWS = FULL.columns, FULL.rows
COUNTER = "10 N = N + 1\n20 GOTO 10"
FIRST_LINE = (900, 100)  # of the listing, in a window of 1280 by 720


@pytest.fixture(autouse=True)
def display(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1440, 900)])
    monkeypatch.chdir(tmp_path)
    assert open_display()
    yield
    pygame.quit()


def inspected(listing):
    machine = Machine()
    desk = Desk(machine, listing, inspect=True)
    desk.run_frame = Window(desk.session).run_frame
    desk.wait(0.1)
    return machine, desk


def post(desk, *events):
    for kind, details in events:
        pygame.event.post(pygame.event.Event(kind, details))
    desk.wait(0.1)


def key(code, mod=0, times=1):
    """Held down for so many repeats."""
    return [(pygame.KEYDOWN, {"key": code, "mod": mod})] * times + [(pygame.KEYUP, {"key": code, "mod": mod})]


def click(position):
    details = {"pos": position, "button": pygame.BUTTON_LEFT}
    return [(pygame.MOUSEBUTTONDOWN, details), (pygame.MOUSEBUTTONUP, details)]


def pixels_of(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (1, 1, 1)).count()


def test_held_step_keys_repeat_and_a_held_pause_key_does_not():
    machine, desk = inspected(COUNTER)
    post(desk, *key(pygame.K_F5, times=2))
    count = machine.variable("N")
    post(desk, *key(pygame.K_F8, times=6))
    assert machine.variable("N") == count + 3
    post(desk, *key(pygame.K_PAGEUP, times=2))
    assert machine.variable("N") == count + 2
    post(desk, *key(pygame.K_F7, pygame.KMOD_LSHIFT))
    assert machine.variable("N") == 0


def test_a_click_on_a_line_stops_there_and_presses_no_button_of_the_apples():
    machine, desk = inspected(COUNTER)
    post(desk, (pygame.MOUSEMOTION, {"pos": FIRST_LINE}), *click(FIRST_LINE))
    cycles = machine.cycles
    desk.wait(0.1)
    assert (machine.cycles, machine.engine.position().line) == (cycles, 10)
    assert (machine.bus.buttons[0], machine.bus.paddles[0]) == (False, 127)
    assert pixels_of(pygame.display.get_surface(), COLOURS[Ink.BREAKPOINT][1])


def test_keys_and_the_mouse_over_the_picture_still_reach_the_apple():
    machine, desk = inspected("10 GET A$: PRINT A$; PDL (0) < 30")
    post(desk, (pygame.MOUSEMOTION, {"pos": (40, 100)}), *key(pygame.K_TAB))
    post(desk, (pygame.TEXTINPUT, {"text": "q"}))
    assert machine.screen[0] == "Q1"


def test_shutting_the_inspector_in_a_pause_lets_the_machine_run_on():
    machine, desk = inspected(COUNTER)
    post(desk, *key(pygame.K_F5))
    count = machine.variable("N")
    post(desk, *key(pygame.K_F9))
    assert machine.variable("N") > count


@pytest.mark.parametrize("size", [(1, 1), (300, 900), (1024, 740), (1280, 692), (1920, 1040), (3000, 500)])
def test_the_sheet_and_the_picture_share_a_room_of_any_size(size):
    surface = pygame.Surface(size, depth=32)
    grid = Grid(surface.get_rect())
    grid.paint(surface, (Block(COLUMNS - 2, ROWS - 1, 1, ((Span("X", Ink.LIT),),), (0.2, 0.4)),))
    if size != (1, 1):
        assert surface.get_rect().contains(grid.picture)
        assert pixels_of(surface.subsurface(grid.picture), PAPER) == 0
        lit = pygame.mask.from_threshold(surface, COLOURS[Ink.LIT][1], (1, 1, 1))
        assert tuple(map(int, grid.cell_at(lit.centroid()))) == (COLUMNS - 2, ROWS - 1)


def test_painting_over_an_earlier_sheet_leaves_nothing_of_it():
    machine = Machine()
    machine.load(ROOT / "basic" / "undercut.bas")
    machine.start()
    board = Board(machine)
    used, fresh = pygame.Surface(SLIDE_SIZE, depth=32), pygame.Surface(SLIDE_SIZE, depth=32)
    grid = Grid(used.get_rect())
    for name in ["Shift-F8", "Tab", "Tab", "Tab", "Tab", "Tab", "Home", "Tab"]:
        board.press(name)
        sheet = board.look()
        grid.paint(used, sheet)
        Grid(fresh.get_rect()).paint(fresh, sheet)
        assert pygame.image.tobytes(used, "RGB") == pygame.image.tobytes(fresh, "RGB")


def test_capitals_are_21_pixels_high_in_a_window_of_720():
    surface = pygame.Surface(SLIDE_SIZE, depth=32)
    Grid(pygame.Rect(0, 0, 1280, 692)).paint(surface, (Block(50, 5, 1, ((Span("E"),),)),))
    (letter,) = pygame.mask.from_threshold(surface, COLOURS[Ink.PLAIN][0], (9, 9, 9)).get_bounding_rects()
    assert letter.height == 21


def test_the_projectors_layout_gives_the_apple_three_pixels_a_dot_in_a_window_of_720():
    assert Grid(pygame.Rect(0, 0, 1280, 692), PROJECTOR).picture.size == (840, 576)


def test_a_slide_may_be_named_by_a_string():
    save_slide("slide.png", Machine())
    with Image.open("slide.png") as slide:
        assert slide.size == SLIDE_SIZE


@pytest.mark.parametrize("ink", Ink)
def test_every_ink_has_a_contrast_of_seven_to_one(ink):
    def luminance(colour):  # as WCAG defines it
        levels = np.array(colour) / 255
        linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722)

    dark, light = sorted(map(luminance, COLOURS[ink]))
    assert (light + 0.05) / (dark + 0.05) >= 7


def test_a_slide_is_made_with_no_display(tmp_path):
    (tmp_path / "wait.bas").write_text("10 GR : COLOR= 15: HLIN 0,39 AT 0: GET A$")
    arguments = ["run", "wait.bas", "--headless", "--inspect", "--screenshot", "slide.png"]
    code = f"import emu.cli; emu.cli.main({arguments})"
    environment = os.environ | {"SDL_VIDEODRIVER": "none at all", "PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert (done.stdout.strip(), "Traceback" in done.stderr) == ("", False)
    with Image.open(tmp_path / "slide.png") as slide:
        assert slide.size == SLIDE_SIZE
        assert slide.getpixel((300, 12)) == (255, 255, 255)
        assert COLOURS[Ink.LIT][1] in {colour for _, colour in slide.getcolors(1 << 16)}
