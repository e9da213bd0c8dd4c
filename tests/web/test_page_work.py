"""In a browser, nothing that a pupil made is replaced unless they ask."""

import json
from datetime import date

import pytest

from emu.listing import read_listing
from emu.web.live import links
from tests.emu.disk.making import empty_prodos_disk
from tests.support import DATA
from tests.web.test_keeping import programs_on
from tests.web.test_workshop import disk_with


@pytest.fixture
def pupil(visit, hosted):
    user = visit(f"{hosted}#tab=program", height=1000)
    for section in "disk", "work":
        user.page.click(f"#{section}-section summary")
    return user


def command(user, lines):
    user.page.focus("#screen")
    user.type(f"{lines}\n")


def on_the_disk(user):
    return programs_on(user.download("Download the disk")[1])


def test_a_saved_file_outlasts_a_rewind_and_a_program_that_cannot_be_loaded(pupil):
    saved = {"MINE": read_listing(b"10 PRINT 6*7").lines}
    pupil.write("10 PRINT 6*7")
    pupil.click("Inspect")
    pupil.see("prompt", "[data-part=state]")
    command(pupil, "SAVE MINE")
    pupil.see("MINE", "#catalog")
    pupil.let_frames_pass()
    assert pupil.page.inner_text("#message") == ""
    pupil.rewind()
    pupil.click("Run")  # which would fail if two buttons had that name
    pupil.see("42")
    assert on_the_disk(pupil) == saved

    pupil.write("PRINT 1")
    command(pupil, "SAVE MINE")
    pupil.see("until the program in the editor is mended", "#message")
    pupil.write("10 END")
    pupil.page.wait_for_selector("#message:empty", state="attached")
    pupil.reload()
    pupil.page.click("#disk-section summary")
    assert on_the_disk(pupil) == saved


def test_a_program_from_a_disk_replaces_no_other_and_notes_stay(pupil):
    pupil.drop("a.dsk", disk_with(HELLO="10 GOTO 10", OTHER="10 HOME\n20 PRINT 2"))
    pupil.see("10 GOTO 10", "#editor")
    pupil.click("New")
    pupil.see("untitled", "#program-name")
    pupil.write("my notes\n10 HOME\n20 X = 1O\n")
    pupil.click("Make 1 repair")
    pupil.see("X = 10", "#editor")
    pupil.click("Stop")
    command(pupil, "30 END\nLOAD OTHER")
    pupil.see("other.bas", "#program-name")
    pupil.click("untitled.bas", "#work")
    pupil.see("my notes", "#editor")
    assert pupil.download("Download")[1] == b"my notes\n10 HOME\n20 X = 10\n30 END\n"


def test_two_tabs_follow_each_other_and_files_are_dated_renamed_and_deleted(pupil):
    pupil.write("10 REM ONE")
    pupil.see(str(date.today().year), "#work")
    other = pupil.in_another_tab()
    other.see("10 REM ONE", "#editor")
    other.write("10 REM TWO")
    pupil.see("10 REM TWO", "#editor")
    pupil.see("changed in another tab", "#message")
    other.page.close()

    pupil.page.on("dialog", lambda dialog: dialog.accept("dice"))
    pupil.click("Rename untitled.bas")
    pupil.see("dice.bas", "#program-name")
    assert pupil.page.inner_text("#work-count") == "1 file"
    pupil.click("Delete dice.bas")
    pupil.see("no files", "#work-count")


def test_a_prodos_disk_keeps_what_is_saved_on_it(pupil):
    pupil.drop("mine.po", empty_prodos_disk())
    pupil.see("mine.po", "#disk-name")
    command(pupil, "10 END\nSAVE MINE")
    pupil.see("MINE", "#catalog")
    name, image = pupil.download("Download the disk")
    assert (name, list(programs_on(image))) == ("mine-copy.po", ["MINE"])
    assert image[1029:1033] == empty_prodos_disk()[1029:1033] != bytes(4)  # the volume's name, in block 2


@pytest.mark.parametrize("is_granted", [True, False])
def test_lasting_storage_is_asked_for_and_a_links_seed_stays_with_its_program(visit, hosted, is_granted):
    persist = f"navigator.storage.persist = async () => (window.asked = true, {json.dumps(is_granted)})"
    user = visit(f"{hosted}#{links.write({'program': links.packed('10 END'), 'seed': '7'})}", before=persist)
    user.page.wait_for_function("window.asked")
    assert (user.page.is_hidden("#storage-note"), user.page.input_value("#seed")) == (is_granted, "7")
    user.click("New")
    user.see("HELLO", ".cm-placeholder")
    user.write("10 STOP")
    assert "seed" not in user.shared_link()
    assert (user.page.input_value("#seed"), "random" in user.page.text_content("#link-words")) == ("", False)


def test_the_storage_and_the_links_of_the_first_release_open_whole(visit, hosted):
    """The file holds what that release's page stored, the links that it made, and what they showed there."""
    released = json.loads((DATA / "page-version-1.json").read_bytes())
    user = visit(f"{hosted}#tab=program", before=f"Object.assign(localStorage, {released['storage']})")
    user.page.click("#disk-section summary")
    assert user.download("Download")[1].decode() == released["program"]
    assert list(on_the_disk(user)) == released["catalog"]
    assert user.page.evaluate("({...localStorage})") == released["storage"]
    for fragment, screen in released["links"].items():
        user.page.goto(f"{hosted}#{fragment}")
        user.see(screen)
