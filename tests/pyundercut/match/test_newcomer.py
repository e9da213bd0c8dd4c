"""A newcomer starts, learns the rules, ends a short match, changes opponent, opens a demo and leaves."""

import pygame

from pyundercut.cli import main
from tests.emu.ui.pseudo_terminal import Terminal
from tests.emu.ui.window_desk import WindowDesk, display  # noqa: F401
from tests.pyundercut.match.table import Table


class WindowTable(Table, WindowDesk):
    def keys(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.wait(0.5)


def test_with_the_keys_and_no_function_key(rom_or_none):
    table = WindowTable(rom_or_none, intro=True)
    assert "the lower undercuts" in table.aside
    table.press(pygame.K_o, pygame.KMOD_LCTRL)
    table.keys("la")
    table.wait(2)
    for pick in "3453453453":
        table.keys(pick)
    table.wait(1)
    assert "Your strongest habit: after your 3 you picked 4" in table.card
    table.keys("oe1")
    assert "against the random player" in pygame.display.get_caption()[0]
    table.press(pygame.K_ESCAPE)
    table.keys("d1")
    assert "SATURN" in table.screen[0]
    table.press(pygame.K_q, pygame.KMOD_LCTRL)
    assert table.session.over
    assert [match.moves for match in table.game.matches] == ["", "3453453453", "1"]


def test_with_the_mouse_alone(rom_or_none):
    table = WindowTable(rom_or_none, intro=True)
    table.click_on("Help")
    assert table.card.startswith("The rules of Undercut")
    table.click(table.window._card.close.center)
    table.click_on("Length", "10 rounds")
    table.wait(2)
    table.click_on(*"5555555555")
    table.wait(2)
    assert "You were very predictable" in table.card
    table.click_on("Another opponent", "The bluffer", "2", "Menu", "Demos", "Rocket")
    assert "SATURN" in table.screen[0]
    table.click_on("Quit")
    assert table.session.over
    assert [match.moves for match in table.game.matches] == ["", "5555555555", "2"]


def test_every_line_of_the_menu_has_a_letter_of_its_own_and_is_in_view(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 720)])
    table = WindowTable()
    table.game.offer_errand("Duel", "A", print)
    table.click_on("Menu")
    choices = table.session.overlay.card.choices
    assert len({choice.key for choice in choices}) == len(choices) == len(table.window._card.choices)


def test_the_duel_opens_from_the_menu_and_ctrl_q_comes_back_to_the_game(monkeypatch, capsys):
    ctrl_q = pygame.event.Event(pygame.KEYDOWN, key=pygame.K_q, mod=pygame.KMOD_LCTRL)
    menu = pygame.event.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0)
    a, three = (pygame.event.Event(pygame.TEXTINPUT, text=text) for text in "a3")
    batches, captions = iter([[menu, a], [ctrl_q], [three], [ctrl_q]]), []

    def events():
        captions.append(pygame.display.get_caption()[0][:4])
        return next(batches)

    monkeypatch.setattr(pygame.event, "get", events)
    assert main(["--port", "--seed", "1"]) == 0
    assert captions[1:] == ["Duel", "Unde", "Unde"]
    assert capsys.readouterr().out.startswith("After round 1: you 7")


def test_in_the_terminal(rom_or_none, tmp_path):
    rom = ["--rom", str(rom_or_none), "--cpu", "py65"] if rom_or_none else []
    with Terminal(tmp_path, "pyundercut", "--rounds", "3", "--seed", "1", *rom) as terminal:
        terminal.exchange(b"", b"lower undercuts")
        terminal.exchange(b"5", b"Press a number to pick")
        terminal.exchange(b"3455\r", b"Play again")
        terminal.exchange(b"oe", b"against the random player")
        terminal.exchange(b"1\x0fa", b"Choose your astronomer")
        terminal.exchange(b"\x11", b"Round 2 of 3")
        terminal.exchange(b"\x0fd1", b"SATURN")
        terminal.exchange(b"\x11", b"--opponent random")
        assert b"--seed 1 --moves 345\r\n" in terminal.shown
        assert terminal.process.wait(30) == 0
