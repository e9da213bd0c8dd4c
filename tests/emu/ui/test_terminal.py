import os
import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emu import Machine
from emu.session.cards import Card, Chart, Choice
from emu.ui.card_rows import card_rows
from emu.ui.terminal import terminal_rows
from emu.ui.tty import KeyDecoder, Pasted
from tests.emu.ui.desk import Desk
from tests.emu.ui.pseudo_terminal import Terminal

SENT = "a\x1bOP\x1b[D\x7f\x1b[24~\x1b[1;5C\x1b[200~10 END\r\x1bOP\x1b[201~\r\x1c"
MEANT = ["a", "F1", "\x08", "\x08", "F12", Pasted("10 END\r\x1bOP"), "\r", "\x11"]


def view_of(listing, **options):
    desk = Desk(Machine(), listing, **options)
    desk.wait(1)
    return desk.session.view()


def plain(rows):
    return [re.sub(r"\x1b\[[0-9;]*m", "", row) for row in rows]


@given(st.sets(st.integers(1, len(SENT) - 1)))
def test_keys_and_pastes_are_decoded_however_they_are_split_between_reads(cuts):
    decoder, edges = KeyDecoder(), [0, *sorted(cuts), len(SENT)]
    assert [key for piece in map(slice, edges, edges[1:]) for key in decoder.keys(SENT[piece])] == MEANT


def test_the_function_keys_of_other_terminals_are_known_and_esc_is_never_alt():
    assert KeyDecoder().keys("\x1b[[A\x1b[12~\x1b[99;9z\x1bi\x13\x03") == [
        "F1",
        "F2",
        "\x1b",
        "i",
        "\x13",
        "\x03",
    ]


def test_a_lone_escape_arrives_one_frame_later():
    decoder = KeyDecoder()
    assert [decoder.keys("\x1b"), decoder.keys(""), decoder.keys("")] == [[], ["\x1b"], []]


@pytest.mark.parametrize("size", [(80, 24), (80, 40), (40, 24), (48, 26), (200, 25)])
def test_the_screen_and_a_message_fit_any_terminal_that_is_large_enough(size):
    view = view_of('10 PRINT "HELLO"', title="t" * 90)._replace(message="x" * 90 + " end")
    rows = plain(terminal_rows(view, size))
    assert rows[0].startswith("HELLO")
    assert rows[-1].rstrip().endswith("end")
    assert len(rows) <= size[1]
    assert max(map(len, rows)) <= size[0]


@pytest.mark.parametrize("size", [(80, 24), (60, 30)])
def test_the_way_out_is_on_show(size):
    assert "Ctrl-Q Quit" in "\n".join(terminal_rows(view_of("10 END"), size))


def test_a_small_terminal_is_told_the_size_that_is_needed():
    assert "needs 40x24 and this terminal is 80x20" in terminal_rows(view_of("10 END"), (80, 20))[0]


def test_inverse_text_is_inverse():
    row = terminal_rows(view_of('10 PRINT "A";: INVERSE: PRINT "B"'), (40, 24))[0]
    assert re.findall(r"\x1b\[7m(?:\x1b\[[0-9;]+m)*([^\x1b]*)", row) == ["B"]


def test_lo_res_is_half_blocks():
    view = view_of("10 GR: COLOR=1: PLOT 0,0: PLOT 1,1: VLIN 0,1 AT 2")
    assert plain(terminal_rows(view, (40, 24)))[0].rstrip() == "▀▄█"


@pytest.mark.parametrize(("columns", "cells"), [(40, 40), (72, 70)])
def test_hi_res_is_braille_and_a_thin_line_survives(columns, cells):
    rows = plain(terminal_rows(view_of("10 HGR: HCOLOR=3: HPLOT 0,1 TO 279,1"), (columns, 24)))
    assert rows[:2] == ["⠉" * cells, " " * cells]


@pytest.fixture
def terminal(tmp_path):
    with Terminal(tmp_path) as terminal:
        terminal.exchange(b"", b"F1 Help")
        terminal.exchange(b"10 print 1234*2\rrun\r", b"2468")
        yield terminal


def test_a_program_is_typed_run_and_saved_and_the_terminal_is_given_back(terminal, tmp_path):
    terminal.exchange(b"\x11", b"Save your program")
    terminal.exchange(b"y\r", b"\x1b[?1049l")
    assert terminal.process.wait(30) == 0
    assert (tmp_path / "program.bas").read_text() == "10 PRINT 1234 * 2\n"
    assert terminal.modes == terminal.first_modes


def test_closing_the_terminal_rescues_the_program(terminal, tmp_path):
    os.close(terminal.ours)
    terminal.process.wait(30)
    assert (tmp_path / "unsaved-1.bas").read_text() == "10 PRINT 1234 * 2\n"


def test_a_program_that_is_killed_is_offered_at_the_next_start(terminal, tmp_path, recovery_folder):
    deadline = time.monotonic() + 30
    while not list(recovery_folder.glob("*.json")) and time.monotonic() < deadline:
        time.sleep(0.05)
    terminal.process.kill()
    terminal.process.wait()
    with Terminal(tmp_path) as later:
        later.exchange(b"", b"Ctrl-R to recover")
        later.exchange(b"\x12\rrun\r", b"2468")


@pytest.mark.parametrize("size", [(80, 24), (40, 24), (200, 50), (20, 8)])
@pytest.mark.parametrize("key", ["Ctrl-O", "F1", "F3", "demos"])
def test_every_card_fits_the_terminal(size, key):
    desk = Desk(Machine())
    desk.type(key)
    rows = plain(terminal_rows(desk.session.view(), size))
    assert len(rows) <= size[1]
    assert max(map(len, rows)) <= size[0]
    assert desk.session.overlay.card.choices[0].label[:9] in "\n".join(rows)


def test_a_chart_rises_above_zero_and_hangs_below_it():
    rows = plain(card_rows(Card("Lead", (Chart((4, 2, -2)),), (Choice("On"),)), 6, 7))
    assert rows[1:4] == ["+4 █  ", "   ██ ", "-2   █"]
