"""Uses the page in Chromium. In every test, an error in the console or an outside request is a failure."""

import shutil
import subprocess
import sys

import pytest

from emu.cli import main as applesoft
from emu.disk import read_program
from emu.web.bundle import downloads
from tests.web.test_game import RECORDED
from tests.web.test_workshop import disk_with
from tests.web.visit import LISTEN

MARKUP = "</script><img src=x onerror=document.title='run'>"


@pytest.mark.parametrize("where", ["file", "http"])
def test_a_recorded_game_is_played_by_real_keys(visit, request, where):
    address = (
        request.getfixturevalue("hosted") if where == "http" else request.getfixturevalue("one_file").as_uri()
    )
    user = visit(f"{address}#seed={RECORDED['seed']}")
    user.type(" ")
    user.see("Press a number", "#story")
    user.click("Turbo")
    user.type(RECORDED["moves"])
    user.see("Play again", "#card")
    assert [row.replace("]  ", "   ") for row in user.screen] == RECORDED["screen"]  # but for the prompt
    assert user.page.locator("#card .chart i").count() == 200
    assert not any("numpy" in url for url in user.requests)
    assert user.serious_faults() == []

    ending = user.page.inner_text("#card")
    link = user.shared_link()
    user.type("P")
    user.see("Round 1 of", "#round")
    user.page.goto(link)
    user.page.wait_for_selector("#card")
    assert user.page.inner_text("#card") == ending


def test_a_program_is_edited_repaired_run_saved_reloaded_and_shared(visit, hosted):
    user = visit(hosted)
    user.click("Program")
    user.write(f'10 FOR I = 1 TO 1O: NEXT\n20 PRINT "{MARKUP}": PRINT RND(1)\n30 GOTO 30')
    user.see("error in line 10", "#findings")
    assert user.page.inner_text(".cm-lintRange-error") in "1O"
    assert user.serious_faults() == []
    user.click("Make 1 repair")
    user.see("no faults", "#tally")
    user.page.keyboard.press("Control+Enter")
    user.see("\n.")
    friend = visit(user.shared_link())
    friend.see("\n.")
    assert friend.screen == user.screen
    assert friend.page.title() == "Undercut"
    friend.page.close()

    user.page.focus("#screen")
    user.page.keyboard.press("Control+c")
    user.see("BREAK IN 30")
    user.type("SAVE MINE\n")
    user.see("MINE", "#catalog")
    user.reload()
    user.see("FOR I = 1 TO 10", "#editor")
    user.type("CATALOG\n")
    user.see("A 002 MINE")
    assert user.download("Download")[1].startswith(b"10 FOR I = 1 TO 10")
    user.page.click("#disk-section summary")
    assert len(read_program(user.download("Download the disk")[1], "MINE").lines) == 3


def test_a_dropped_disk_runs_and_a_breakpoint_stops_it_and_time_goes_back(visit, one_file):
    user = visit(one_file.as_uri())
    user.drop(f"{MARKUP}.dsk", disk_with(HELLO='10 INPUT "N? ";N\n20 PRINT "TWICE IS ";2*N\n30 GOTO 10'))
    user.see("N?")
    user.click("Inspect")
    user.page.locator("[data-part=listing] button", has_text="GOTO").click()
    user.type("21\n")
    user.see("Paused in line 30", "[data-part=state]")
    user.see("N=21", "[data-part=variables]")
    assert "TWICE IS 42" in user.screen
    user.click("Back")
    user.see("PRINT", "[data-part=listing] .lit")
    assert "TWICE IS 42" not in user.screen
    user.click("Step")
    user.see("TWICE IS 42")
    for tab in ("Loops", "Array", "Bytes", "Keys", "6502", "RAM"):
        user.click(tab, "#views")
        user.see(tab, "[data-part=tabs] .pressed")
    assert user.serious_faults() == []
    user.page.locator("#history").fill("0")
    user.page.wait_for_function("!document.querySelector('#screen-text').textContent.includes('21')")
    assert user.page.locator("img[src=x]").count() == 0


def test_the_keyboard_alone_sets_a_breakpoint(visit, hosted):
    user = visit(f"{hosted}#tab=program")
    user.type("10 GOTO 10\nRUN\n")
    for key in ("Tab", "Enter"):
        user.page.keyboard.press(key)
    user.see("GOTO", "[data-part=listing]")
    while not user.page.evaluate("document.activeElement.dataset.part === 'listing'"):
        user.page.keyboard.press("Tab")
    for key in ("ArrowDown", "Enter"):
        user.page.keyboard.press(key)
    user.see("Paused in line 10", "[data-part=state]")


def test_the_program_is_shown_in_python_beside_the_basic(visit, one_file):
    user = visit(f"{one_file.as_uri()}#tab=program", width=1366, height=650)
    user.click("Python")
    user.see("no lines", "#python-note")
    user.write(f'10 INPUT N: FOR I = 1 TO N: PRINT "{MARKUP}";I * 2: NEXT')
    user.see("i * 2", "#python-text")
    python = user.page.text_content("#python-text")
    done = subprocess.run([sys.executable, "-I", "-c", python], input="2\n", capture_output=True, text=True)
    assert "".join(done.stdout.split()).upper().endswith(f"{MARKUP}4".replace(" ", "").upper())
    basic, beside = (user.page.locator(where).bounding_box() for where in ("#editor", "#python"))
    assert (beside["y"], beside["x"] > basic["x"]) == (basic["y"], True)
    assert (user.page.locator("img[src=x]").count(), user.page.inner_text("#python-note")) == (0, "")
    assert user.serious_faults() == []
    user.type("\n20 HGR")
    user.see("in line 20", "#python-note")


def test_the_bell_is_heard_after_a_tap_unless_the_sound_is_off(visit, hosted):
    user = visit(f"{hosted}#tab=program", before=LISTEN, has_touch=True)
    user.page.tap("#sound")
    user.type('PRINT CHR$(7) "RUNG"\n')
    user.see("\nRUNG")
    assert user.page.evaluate("loudest") == 0
    user.page.tap("#sound")
    user.type("PRINT CHR$(7)\n")
    user.page.wait_for_function("loudest > 0.05")


def test_a_phone_plays_the_champion_and_types_by_touch(visit, hosted):
    user = visit(hosted, width=375, height=667, has_touch=True, is_mobile=True, color_scheme="dark")
    user.page.select_option("#opponent", "champion")
    user.see("champion", "#match-title")
    user.page.tap("#picks >> text=3")
    user.see("Round 2", "#round")
    assert user.serious_faults() == []
    user.click("Program")
    for key in ["Signs", "?", "6", "Signs", "*", "7", "Return"]:
        user.page.locator("#keyboard").get_by_role("button", name=key, exact=True).tap()
    user.see("\n42")
    user.click("Inspect")
    user.see("prompt", "[data-part=state]")
    assert user.page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize(
    ("before", "words"),
    [
        (
            "for (let n = 2 ** 23; n >= 1; n /= 2) try { localStorage[n] = 'x'.repeat(n) } catch {}",
            "is full",
        ),
        (
            "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})",
            "does not let",
        ),
    ],
    ids=["full", "denied"],
)
def test_the_page_says_when_it_cannot_keep_the_work(visit, hosted, before, words):
    user = visit(f"{hosted}#tab=program", before=before)
    user.write("10 PRINT 6*7")
    user.see(words, "#warning")
    user.click("Run")
    user.see("42")


def test_a_listing_becomes_a_page_even_with_no_node(visit, tmp_path, monkeypatch, capsys):
    runtime = shutil.copytree(downloads.npm_packages(None, print)[0], tmp_path / "runtime")
    listing = tmp_path / "<b>&amp;.bas"
    listing.write_text(f'10 REM {MARKUP}\n20 INPUT "NAME? ";N$: PRINT "HELLO "N$\n', encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        patch.setattr("emu.web.bundle.cache.user_cache_path", lambda *_, **__: tmp_path)
        assert (
            applesoft(["web", str(listing), "--runtime", str(runtime), "-o", str(tmp_path / "page.html")])
            == 0
        )
    assert "plain editor" in capsys.readouterr().err
    user = visit((tmp_path / "page.html").as_uri())
    user.see("NAME?")
    user.type("Ann\n")
    user.see("HELLO ANN")
    assert user.page.title() == user.page.inner_text("h1 .name") == listing.name
    assert MARKUP in user.page.input_value("#editor textarea")
