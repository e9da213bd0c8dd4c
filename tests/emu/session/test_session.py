from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from emu import Machine
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.session.dialogs import NAMED_KEYS
from emu.ui.sitting import sitting
from tests.emu.ui.desk import Desk

FOR_EVER = "10 N=N+1: GOTO 10"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_keys_typed_within_one_frame_all_arrive_as_capitals(machine):
    desk = Desk(machine)
    desk.type('print "hi";6*7\r')
    assert "HI42" in desk.screen


def test_the_arrows_rub_out_and_copy(machine):
    desk = Desk(machine)
    desk.type("?123", NAMED_KEYS["left"] * 3, "9", NAMED_KEYS["right"], "\r")
    assert "92" in desk.screen


@pytest.mark.parametrize("listing", [FOR_EVER, "10 GET A$", "10 HGR: GOTO 10", "10 PRINT CHR$(7): GOTO 10"])
def test_the_machine_keeps_the_real_speed_whatever_it_does(listing):
    machine = Machine()
    Desk(machine, listing).wait(10)
    assert machine.cycles / CYCLES_PER_SECOND == pytest.approx(10, abs=0.4)


def test_f4_switches_turbo_on_and_off():
    machine = Machine()
    desk = Desk(machine, FOR_EVER)
    desk.type("F4")
    fast = machine.cycles
    assert "turbo" in desk.session.view().title
    desk.type("F4")
    assert fast > 5 * (machine.cycles - fast)


def test_the_cursor_flashes_twice_a_second_and_nothing_else_changes(machine):
    desk, views = Desk(machine), []
    for _ in range(60):
        desk.wait(1 / 60)
        views.append(desk.session.view())
    assert sum(before != after for before, after in zip(views, views[1:] + views[:1], strict=True)) == 4


def test_ctrl_c_breaks_in_ahead_of_waiting_keys_and_cont_goes_on(machine):
    desk = Desk(machine, FOR_EVER)
    desk.type("junk", "\x03")
    assert "BREAK IN 10" in desk.screen
    count = machine.variable("N")
    desk.type("cont\r")
    assert machine.variable("N") > count


def test_reset_stops_a_program_that_traps_ctrl_c_and_keeps_it(machine):
    desk = Desk(machine, "10 ONERR GOTO 20\n20 GOTO 20")
    desk.type("junk", "F12", "list\r")
    assert "20  GOTO 20" in desk.screen


def test_a_game_that_never_clears_the_strobe_still_gets_each_new_key(machine):
    desk = Desk(machine, "10 K=PEEK(-16384): GOTO 10")
    desk.type("a", "b")
    assert machine.variable("K") == ord("B") + 128


def test_a_held_key_does_not_pile_up_while_the_program_is_busy(machine):
    desk = Desk(machine, "10 FOR I=1 TO 99: NEXT\n20 GET A$: N=N+1: GOTO 20")
    for repeat in range(20):
        desk.session.key("a", repeated=repeat > 0)
    desk.wait(0.5)
    assert machine.variable("N") == 1


def test_a_paste_may_have_curly_quotes_tabs_and_any_line_ending(machine):
    desk = Desk(machine)
    desk.session.paste("10\tprint \u201cA\u201d\r\n20 END\n")
    desk.wait()
    assert list(map(str, machine.program)) == ['10 PRINT "A"', "20 END"]


def test_a_paste_that_cannot_be_typed_is_refused_whole_and_the_message_fades():
    machine = Machine()
    desk = Desk(machine)
    desk.session.paste("10 END\n20 REM \u65e5\n")
    desk.wait()
    assert "no key for" in desk.message
    desk.wait(6)
    assert (desk.message, machine.program) == ("", [])


def test_help_shows_the_callers_pages_then_the_keys_and_pauses_the_machine():
    machine = Machine()
    desk = Desk(machine, FOR_EVER, pages=["Rules\nWin."])
    desk.type("F1")
    assert desk.card == "Rules\nWin."
    desk.type(" ")
    assert "F12     Press RESET" in desk.card
    desk.type("p", "n", "\r")
    assert "Ctrl-C" in desk.card
    assert machine.cycles == 0
    desk.type(" ")
    assert machine.cycles > 0
    assert not machine.bus.keyboard.has_key


def test_a_long_help_page_goes_on_to_another_screen():
    desk = Desk(Machine(), pages=["Long\n" + "\n".join(map(str, range(30)))])
    desk.type("F1", " ")
    assert desk.card.split() == ["Long", *map(str, range(15, 30))]
    desk.type("\x1b")
    assert not desk.session.paused


def test_f10_goes_round_the_monitors():
    desk, seen = Desk(Machine()), []
    for _ in range(4):
        desk.type("F10")
        seen.append(desk.session.view().colour)
    assert seen == ["white", "green", "amber", "full"]


def test_ctrl_p_never_replaces_an_earlier_picture():
    Path("screenshot-1.png").write_text("mine")
    desk = Desk(Machine(), colour="green")
    desk.type("\x10")
    assert (Path("screenshot-1.png").read_text(), desk.message) == ("mine", "Saved screenshot-2.png")
    with Image.open("screenshot-2.png") as picture:
        assert {rgb for _, rgb in picture.getcolors()} == {(0, 0, 0), (64, 255, 96)}


def test_leaving_writes_the_screenshot_and_a_gif_as_long_as_the_sitting():
    desk = Desk(Machine(), "10 GR: COLOR=15: PLOT 0,0", screenshot=Path("s.png"), gif=Path("f.gif"))
    with sitting(desk.session):
        desk.wait(2)
        desk.type("Ctrl-Q")
    with Image.open("s.png") as picture, Image.open("f.gif") as gif:
        assert picture.getpixel((0, 0)) == (255, 255, 255)
        assert sum(each.info["duration"] for each in ImageSequence.Iterator(gif)) == pytest.approx(
            2750, abs=80
        )


def test_a_note_from_the_machine_is_shown_and_printed_again_on_leaving(machine, capsys):
    desk = Desk(machine, '10 PRINT CHR$(4);"CATALOG"')
    with sitting(desk.session):
        desk.wait()
        assert desk.message.endswith("no disk, but the menu (Ctrl-O) can open one or make a blank one")
    assert "no disk, but --disk FOLDER" in capsys.readouterr().err


class Typewriter:
    typed = ""

    @property
    def text_page(self):
        return bytes(code | 128 for code in self.typed.ljust(960).encode())

    def press(self, key):
        self.typed += key

    def reset(self):
        self.typed = ""


def test_any_program_with_a_text_page_can_be_shown():
    desk = Desk(Typewriter())
    desk.type("old", "F12", "new")
    desk.session.paste("s")
    assert desk.screen[0] == "NEWS"
    for key in ("F2", "F4", "F9"):
        desk.type(key)
        assert "needs a BASIC program" in desk.message
    desk.type("Ctrl-Q")
    assert desk.session.over
