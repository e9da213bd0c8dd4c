"""Nothing that a pupil made is replaced unless they ask. test_page_work.py does the same in a browser."""

import json
import zlib
from base64 import b64decode
from random import Random

import pytest

from emu.disk import open_disk, read_program
from emu.listing import read_listing
from tests.emu.disk.making import as_2mg, empty_prodos_disk, reordered
from tests.web.client import Client
from tests.web.test_workshop import DICE, disk_with, editing, running, work

NOTED = "my notes\n10 for i = 1 to 1O: next\n30 end\n\nthe end\n"


def stored(page, kind):
    entries = {key[5:]: json.loads(entry) for key, entry in page.storage.items() if key.startswith("file/")}
    return {
        name: zlib.decompress(b64decode(entry["data"]))
        for name, entry in entries.items()
        if entry["kind"] == kind
    }


def programs_on(image):
    disk = open_disk(image)
    return {entry.name: tuple(read_program(disk, entry.name).lines) for entry in disk.catalog()[0]}


def downloaded(page):
    return programs_on(b64decode(page.call("workshop.work.drive.file")["data"]))


def inspecting(text):
    page = editing(text)
    page.call("flip", "inspect")
    page.settle()
    return page


@pytest.mark.parametrize(
    "call",
    [
        ["workshop.run"],
        ["key", "X", False],
        ["flip", "inspect"],
        ["flip", "reset"],
        ["inspection.press", "F8"],
    ],
)
def test_a_saved_file_outlasts_whatever_follows_a_rewind(call):
    page = inspecting(DICE)
    page.enter("SAVE DICE\n")
    page.call("inspection.seek", 0)
    page.call(*call)
    page.settle()
    assert list(downloaded(page)) == list(programs_on(stored(page, "disk")["work.dsk"])) == ["DICE"]


def test_a_line_typed_at_the_prompt_outlasts_a_rewind():
    page = inspecting(DICE)
    page.enter("20 END\n")
    page.call("inspection.seek", 0)
    page.call("paste", "15 STOP\n")
    page.call("inspection.press", "F5")
    page.settle()
    assert page.document == f"{DICE}15 STOP\n20 END\n"


@pytest.mark.parametrize("command", ["LOAD OTHER\n", "RUN OTHER\n", "LOAD OTHER\n30 END\n"])
def test_a_program_from_the_disk_gets_its_own_name_however_like_the_editors_it_is(command):
    page = Client()
    page.open("a.dsk", disk_with(OTHER="10 HOME\n20 PRINT 2"))
    page.call("workshop.editor.edit", "10 HOME\n20 PRINT 1")
    page.enter(command)
    assert (page.state["workshop"]["name"], page.document[:18]) == ("other.bas", "10 HOME\n20 PRINT 2")
    assert stored(page, "program")["untitled.bas"] == b"10 HOME\n20 PRINT 1"


def test_a_program_that_is_pasted_with_its_run_is_kept_while_it_runs():
    page = Client()
    page.call("paste", "10 GOTO 10\nRUN\n")
    page.app.session.advance(5_000_000)
    page.settle()
    assert stored(page, "program") == {"untitled.bas": b"10 GOTO 10\n"}


def test_deleting_many_lines_at_the_prompt_keeps_the_text_as_it_was():
    page = editing("10 REM\n20 REM\n30 REM\n")
    page.enter("DEL 10,20\n")
    assert sorted(stored(page, "program").values()) == [b"10 REM\n20 REM\n30 REM\n", b"30 REM\n"]


@pytest.mark.parametrize("text", ["PRINT 1", f"{DICE}70000 END"])
def test_save_is_refused_while_the_editor_cannot_be_loaded_and_the_refusal_goes_with_its_cause(text):
    page = editing(DICE)
    page.enter("SAVE DICE\n")
    page.call("workshop.editor.edit", text)
    page.call("workshop.run")
    page.type("SAVE DICE\n")
    assert "until the program in the editor is mended" in page.message
    assert downloaded(page) == {"DICE": read_listing(DICE).lines}
    page.call("workshop.editor.edit", DICE)
    assert page.message == ""


def test_notes_outlast_typing_at_the_prompt_and_repair():
    page = editing(NOTED)
    page.enter("20 PRINT\n30\n40 STOP\n")
    page.call("workshop.editor.repair")
    page.tick()
    assert page.document == "my notes\n10 for i = 1 to 10: next\n20 PRINT\n40 STOP\n\nthe end\n"
    assert work(page) == ["untitled.bas"]


def test_a_repair_of_a_wrapped_line_keeps_the_text_as_it_was():
    page = editing(text := "10 FOR I = 1 TO 1O\n   : NEXT\n")
    page.call("workshop.editor.repair")
    page.tick()
    assert "TO 10" in page.document
    assert stored(page, "program")["untitled.bas"] == text.encode()


def two_tabs(first):
    second = Client(storage=first.storage)
    first.other_tabs, second.other_tabs = [second], [first]
    return first, second


def test_two_tabs_work_on_one_program_and_one_disk():
    first, second = two_tabs(editing("10 REM BOTH"))
    first.call("workshop.editor.edit", DICE)
    assert "another tab" in second.message
    assert second.document == DICE
    first.enter("SAVE ONE\n")
    second.enter("SAVE TWO\n")
    assert list(downloaded(first)) == ["ONE", "TWO"]
    assert work(first) == work(second) == ["untitled.bas", "work.dsk"]


def test_a_disk_that_two_running_tabs_write_to_is_split_with_a_message():
    page = editing('10 GET A$: PRINT: PRINT CHR$(4)"SAVE "A$')
    page.enter("SAVE BOTH\n")
    first, second = two_tabs(page)
    second.enter("RUN\n")
    first.enter("SAVE ONE\n")
    second.type("B")
    assert "kept as work-2.dsk" in second.message
    assert [list(programs_on(disk)) for disk in stored(second, "disk").values()] == [
        ["BOTH", "ONE"],
        ["BOTH", "B"],
    ]


def test_files_have_dates_and_can_be_renamed_but_not_over_another():
    page = editing(DICE)
    page.call("workshop.work.rename", None, "dice")
    page.call("workshop.new")
    page.call("workshop.editor.edit", "10 END")
    page.call("workshop.work.rename", "untitled.bas", "dice.bas")
    assert "already" in page.message
    page.call("workshop.work.rename", "untitled.bas", "a/b")
    assert stored(page, "program") == {"dice.bas": DICE.encode(), "a_b.bas": b"10 END"}
    assert all(file["changed"] > 1.7e9 for file in page.state["work"])
    assert Client(storage=page.storage).state["workshop"]["name"] == "a_b.bas"


def test_a_file_in_use_stays_deleted():
    page = editing(DICE)
    page.enter("SAVE DICE\n")
    for name in work(page):
        page.call("workshop.delete", name)
    page.enter("CATALOG\n")
    assert (work(page), page.document, downloaded(page)) == ([], "", {})


def test_a_good_save_brings_no_warning():
    page = editing('10 PRINT CHR$(4)"SAVE DICE"\n20 GOTO 20')
    page.call("workshop.run")
    for _ in range(20):
        page.app.session.pacer.cycles = page.app.session._next_draft = 0
        assert page.message == ""
    assert list(downloaded(page)) == ["DICE"]


def test_a_prodos_disk_is_written_to_and_downloads_in_the_order_that_its_name_says():
    page = Client()
    page.open("mine.po", empty_prodos_disk())
    page.enter(f"{DICE}SAVE DICE\n")
    file = page.call("workshop.work.drive.file")
    image = b64decode(file["data"])
    assert (file["name"], image) == ("mine-copy.po", open_disk(image).to_bytes("any.po"))
    assert list(programs_on(image)) == ["DICE"]


@pytest.mark.parametrize(
    ("name", "form", "copy_name"),
    [("a.po", bytes, "a-copy.dsk"), ("a.dsk", reordered, "a-copy.po"), ("a.2mg", as_2mg, "a-copy.2mg")],
)
def test_a_download_is_named_for_its_format_whatever_the_disk_was_called(name, form, copy_name):
    page = Client()
    page.open(name, image := form(disk_with(HELLO="10 END")))
    file = page.call("workshop.work.drive.file")
    assert (file["name"], b64decode(file["data"])) == (copy_name, image)


def test_a_one_line_program_that_runs_from_a_disk_shows_in_the_editor():
    page = Client()
    page.open("a.dsk", disk_with(HELLO="10 GOTO 10"))
    assert page.document == "10 GOTO 10\n"


def test_stop_at_the_prompt_does_nothing():
    page = Client()
    page.settle()
    page.call("workshop.stop")
    page.type("PRINT 6*7\n")
    assert "42" in page.screen


def test_a_links_seed_belongs_to_its_program_and_share_claims_only_a_seed_that_it_has():
    page = Client(fragment=running(DICE, "7").call("share")["fragment"])
    assert page.state["seed"] == "7"
    page.call("workshop.new")
    page.call("workshop.editor.edit", DICE)
    page.tick()
    shared = page.call("share")
    assert (page.state["seed"], "seed" in shared["fragment"], "random" in shared["words"]) == (
        "",
        False,
        False,
    )


class Pupil:
    """Does things at random. Each line and note that it writes is new, and it deletes none."""

    def __init__(self, seed):
        self.random, self.page = Random(seed), Client()
        self.rows, self.saved = [], {}

    def _new_row(self):
        self.rows.append(row := f"{len(self.rows) + 11} PRINT {len(self.rows)}")
        return row

    def _text(self):
        return b64decode(self.page.call("workshop.program_file")["data"]).decode()

    def _command(self, line):
        if self.page.app.session.live.machine.is_running:  # or the keys would be the program's
            self.page.call("flip", "reset")
            self.page.tick()
        self.page.call("paste", f"{line}\n")
        board = self.page.app.session.inspector
        if board and board.transport.paused:
            self.page.call("inspection.press", "F5")
        self.page.settle()

    def edit(self):
        self.page.call("workshop.editor.edit", f"{self._text() or '10 HOME'}\n{self._new_row()}\n")

    def note(self):
        self.rows.append(note := f"note {len(self.rows)}!")
        self.page.call("workshop.editor.edit", f"{note}\n{self._text() or '10 HOME'}\n")

    def type_a_line(self):
        self._command(self._new_row())

    def run(self):
        self.page.call("workshop.run")

    def save(self):
        if self._text() and self.page.app.workshop.work.drive.disk:
            self.saved[name := f"P{len(self.saved)}"] = read_listing(self._text()).lines
            self._command(f"SAVE {name}")

    def load(self):
        self._command(f"{self.random.choice(['LOAD', 'RUN'])} P{self.random.randrange(len(self.saved) + 1)}")

    def rewind(self):
        if not self.page.app.session.inspector:
            self.page.call("flip", "inspect")
        self.page.settle()
        self.page.call("inspection.seek", 1)
        self.page.call("inspection.press", "F5")
        self.random.choice([self.save, self.type_a_line, self.load])()
        self.page.call("inspection.seek", 0)

    def open(self):
        if self.random.random() < 0.3:
            self.page.open("untitled.bas", f"10 HOME\n{self._new_row()}\n".encode())
        elif names := work(self.page):
            self.page.call("workshop.open_kept", self.random.choice(names))

    def eject(self):
        self.page.call(self.random.choice(["workshop.eject", "workshop.insert_blank"]))

    def reload(self):
        self.page = Client(storage=self.page.storage)

    def check(self):
        rows = {row for text in stored(self.page, "program").values() for row in text.decode().split("\n")}
        assert [row for row in self.rows if row not in rows] == []
        files = {file for image in stored(self.page, "disk").values() for file in programs_on(image).items()}
        assert self.saved.items() <= files


@pytest.mark.parametrize("seed", range(12))
def test_no_sequence_of_doings_loses_a_program_or_a_file(seed):
    pupil = Pupil(seed)
    doings = ["edit", "note", "type_a_line", "run", "save", "load", "rewind", "open", "eject", "reload"]
    for doing in pupil.random.choices(doings, k=40):
        print(doing)
        getattr(pupil, doing)()
        pupil.page.tick(pupil.random.choice([0, 1, 12]))
        pupil.check()
    assert pupil.rows
