import json
from base64 import b64decode

import pytest

from emu import Machine
from emu.disk import blank_disk, open_disk, read_program
from emu.listing import read_listing
from tests.support import DATA, run
from tests.web.client import Client, encoded

DICE = "10 PRINT RND(1)\n"


def editing(text, **options):
    page = Client(**options)
    page.call("workshop.editor.edit", text)
    return page


def running(text, seed=""):
    page = editing(text)
    page.call("workshop.run", seed)
    page.settle()
    return page


def work(page):
    page.tick()
    return [file["name"] for file in page.state["work"]]


def disk_with(**programs):
    machine = Machine(disk=(disk := blank_disk()))
    for name, text in programs.items():
        machine.load(text)
        machine.type(f"SAVE {name}\n")
        machine.advance(5_000_000)
    return disk.to_bytes()


def test_the_screen_is_24_rows_of_text_with_graphics_left_blank():
    page = running('10 GR: COLOR=5: HLIN 0,39 AT 0: PRINT "UNDER"')
    assert len(page.screen) == 24
    assert page.screen[:20] == [""] * 20
    assert "UNDER" in page.screen[20:]


def test_a_frame_with_nothing_new_sends_no_picture():
    page = running("10 GOTO 10")
    assert page.call("tick", {}) == {}


def test_run_typed_at_the_prompt_sees_the_editor():
    page = editing("10 PRINT 6*7")
    page.type("RUN\n")
    assert "42" in page.screen


def test_a_line_typed_at_the_prompt_joins_the_editor_and_the_others_keep_their_spelling():
    page = editing("10 for i=1 to 2\n30 next\n")
    page.type("20 PRINT I\n")
    assert page.document == "10 for i=1 to 2\n20 PRINT I\n30 next\n"


def test_new_at_the_prompt_leaves_the_stored_program_alone():
    page = editing(DICE)
    page.type("NEW\n10 REM OTHER\n")
    assert page.document == "10 REM OTHER\n"
    page.call("workshop.open_kept", "untitled.bas")
    page.tick()
    assert (page.document, work(page)) == (DICE, ["untitled-2.bas", "untitled.bas"])


def test_edits_that_cannot_be_loaded_are_never_replaced():
    page = editing("70000 PRINT")
    page.type("10 END\n")
    assert "too high" in page.message
    assert b64decode(page.call("workshop.program_file")["data"]) == b"70000 PRINT"


@pytest.mark.parametrize(
    "listing", ["10 GOTO 10", "10 GET A$: GOTO 10", "10 ONERR GOTO 20\n20 GOTO 20", "10 WAIT 768,0"]
)
def test_stop_stops_any_program(listing):
    page = running(listing)
    page.call("workshop.stop")
    page.settle()
    page.type("PRINT 6*7\n")
    assert "42" in page.screen


def test_findings_are_placed_on_their_rows_and_repair_mends_the_certain_ones():
    page = editing("10 PRINT\n\n20 FOR I = 1 TO 1O: NEXT\n")
    report = page.call("workshop.editor.check")
    (finding,) = report["findings"]
    assert (finding["row"], finding["line"], report["repairs"]) == (2, 20, "Make 1 repair")
    assert "O" in "20 FOR I = 1 TO 1O: NEXT"[finding["start"] : finding["end"]]
    page.call("workshop.editor.repair")
    page.tick()
    assert "TO 10:" in page.document
    assert page.call("workshop.editor.check")["findings"] == []


def test_colours_come_from_the_real_tokenizer():
    row = '10 score = 1: ? "TO"'
    (colours,) = Client().call("workshop.editor.colours", [row])
    inks = [(row[start:end], ink) for start, end, ink in colours]
    assert inks == [
        ("10 ", "number"),
        ("or", "keyword"),
        (":", "faint"),
        ("?", "keyword"),
        ('"TO"', "string"),
    ]


@pytest.mark.parametrize("path", sorted((DATA / "listings").iterdir()), ids=lambda path: path.name)
def test_a_listing_in_any_form_opens_as_the_same_program(path):
    page = Client()
    page.open(path.name, path.read_bytes())
    assert read_listing(page.document).image == read_listing(path).image


def test_a_file_that_is_no_listing_is_refused_and_the_editor_keeps_its_text():
    page = editing(DICE)
    page.open("../\x1bphoto.png", b"\x89PNG\r\n\x1a\n" + bytes(100))
    assert page.message.startswith("__photo.png: ")
    assert b64decode(page.call("workshop.program_file")["data"]) == DICE.encode()


@pytest.mark.parametrize(
    "statement", ['PRINT CHR$(4)"CATALOG"', "PR#1", "PR#6", "SAVE", "CALL 60000", "? PEEK(60000)"]
)
def test_advice_names_no_option_of_a_command(statement):
    page = Client(file=("needy.bas", f"10 {statement}".encode()))
    page.settle()
    messages = [
        page.message,
        *(finding["message"] for finding in page.call("workshop.editor.check")["findings"]),
    ]
    assert any(messages)
    assert "--" not in "".join(messages)


@pytest.mark.parametrize(
    ("name", "text", "remedy"),
    [
        ("small.bas", '10 GET A$: IF A$ = "y" THEN END', "tick Lower case to keep it"),
        ("wrong.rom", "not a ROM", "the page needs the Apple ][+ ROM"),
    ],
)
def test_advice_about_a_file_is_worded_for_the_page(name, text, remedy):
    page = Client()
    page.open(name, text.encode())
    assert remedy in page.message


def test_a_shared_program_repeats_its_random_numbers():
    page = running(DICE)
    other = Client(fragment=page.call("share")["fragment"])
    other.settle()
    assert other.screen == page.screen
    assert other.document == DICE


def test_a_seed_gives_what_it_gives_on_the_command_line():
    page = Client(fragment="seed=7", file=("dice.bas", DICE.encode()))
    page.settle()
    assert page.screen[0] == running(DICE, "7").screen[0] == run(Machine(), DICE, seed=7).screen[0]


def test_a_link_does_not_replace_stored_work_and_leaves_the_address_once_it_is_edited():
    fragment = running(DICE).call("share")["fragment"]
    page = Client(fragment=fragment, storage=editing("10 REM MINE").storage)
    assert (page.state["address"], work(page)) == (fragment, ["untitled-2.bas", "untitled.bas"])
    page.call("workshop.editor.edit", "10 END")
    page.tick()
    assert page.state["address"] == ""


def test_the_program_and_the_disk_survive_a_reload():
    page = editing(DICE)
    page.type("SAVE DICE\n")
    again = Client(storage=page.storage)
    assert again.document == DICE
    image = b64decode(again.call("workshop.work.drive.file")["data"])
    assert read_program(image, "DICE").lines == read_listing(DICE).lines


def test_a_saved_file_is_stored_by_the_frame_that_lists_it():
    page = editing(DICE)
    page.call("paste", "SAVE DICE\n")
    while not page.state["disk"]["files"]:
        page.tick()
    assert Client(storage=page.storage).state["disk"]["files"] == page.state["disk"]["files"]


def test_work_stored_by_version_1_opens():
    storage = {
        "page/test": '{"version": 1, "open": ["a.bas"], "lower_case": false}',
        "file/a.bas": '{"version": 1, "kind": "program", "data": "eJwzNFAICPL0C1EwBAAM0gJg"}',
    }
    assert Client(storage=storage).document == "10 PRINT 1"


@pytest.mark.parametrize("entry", [json.dumps({"version": 2, "open": 5}), "{", "[]"])
def test_stored_work_that_cannot_be_read_is_left_as_it_is(entry):
    before = {"page/test": entry, "file/untitled.bas": entry}
    page = editing(DICE, storage=dict(before))
    assert page.storage.items() > before.items()
    page.call("workshop.open_kept", "untitled.bas")
    assert "newer version" in page.message


def test_a_disk_runs_its_greeting_and_any_program_in_its_catalog():
    page = Client()
    page.open("games.dsk", disk_with(HELLO='10 PRINT "WELCOME"', GAME='10 PRINT "PLAYING"'))
    assert "WELCOME" in page.screen
    assert [file["name"] for file in page.state["disk"]["files"]] == ["HELLO", "GAME"]
    page.call("workshop.boot", "GAME")
    page.settle()
    assert "PLAYING" in page.screen
    assert page.document == '10 PRINT "PLAYING"\n'


def test_another_disk_does_not_lose_what_was_saved_on_the_first():
    page = editing(DICE)
    page.type("SAVE DICE\n")
    page.open("work.dsk", disk_with(HELLO="10 END"))
    page.call("workshop.open_kept", "work.dsk")
    image = b64decode(page.call("workshop.work.drive.file")["data"])
    assert [entry.name for entry in open_disk(image).catalog()[0]] == ["DICE"]


@pytest.mark.parametrize("change", [["eject"], ["insert_blank"], ["open_kept", "other.dsk"]])
def test_a_disk_keeps_what_was_written_since_the_last_frame_when_it_leaves_the_drive(change):
    page = Client()
    page.open("other.dsk", disk_with(HELLO="10 END"))
    page.open("mine.dsk", disk_with(HELLO="10 END"))
    page.call("paste", "SAVE DICE\n")
    for _ in range(20):  # with no frame, in which the page would store the disk anyway
        page.app.session.advance(1_000_000)
    page.call(f"workshop.{change[0]}", *change[1:])
    again = Client(storage=page.storage)
    again.call("workshop.open_kept", "mine.dsk")
    again.tick()
    assert [file["name"] for file in again.state["disk"]["files"]] == ["HELLO", "DICE"]


def test_a_page_made_from_a_disk_boots_it():
    page = Client(file=("games.dsk", disk_with(HELLO='10 PRINT "WELCOME"')))
    page.settle()
    assert "WELCOME" in page.screen


def test_a_rom_that_is_not_one_is_refused_with_the_reason():
    page = Client()
    page.open("apple.rom", bytes(16384))
    assert "//e" in page.message
    assert page.state["workshop"]["rom"] == ""


@pytest.mark.parametrize("as_chips", [False, True])
def test_the_users_own_rom_runs_and_is_kept(rom, as_chips):
    image = rom.read_bytes()[-12288:]
    chips = [encoded(f"{start}.bin", image[start : start + 2048]) for start in range(0, 12288, 2048)]
    page = Client()
    page.call("open", chips if as_chips else [encoded("mine.bin", image)])
    again = Client(storage=page.storage)
    again.type("PRINT PEEK(53248)\n")
    assert str(image[0]) in again.screen


def test_a_line_of_the_listing_is_one_button_that_sets_a_breakpoint():
    page = running("10 X = X + 1\n20 GOTO 10")
    page.call("flip", "inspect")
    page.settle()
    assert [len(json.loads(row)) for row in page.state["part listing"]["rows"]] == [1, 1]
    page.call("inspection.click", "listing", 1, 0, False)
    page.settle()
    assert "Paused in line 20" in page.rows("state")[0]
    page.call("workshop.run", "")
    page.settle()
    assert "X=1" in page.rows("variables")[0]


def test_sound_and_paddles_pass_between_the_page_and_the_machine():
    page = running("10 X = PEEK(-16336): IF PEEK(-16287) < 128 THEN 10\n20 PRINT PDL(1)")
    assert any(b64decode(page.state["sound"]))
    page.call("controls", [10, 200], [True, False])
    page.settle()
    assert page.screen[0] == "200"
