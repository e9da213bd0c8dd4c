"""Starts the page, plays, and stores work in WebKit, which is every iPad's browser, and in Firefox."""

import shutil

import pytest

from benchmarks.web.browser import served
from tests.web import other_browsers
from tests.web.conftest import give_up_without
from tests.web.other_browsers import eventually
from tests.web.visit import LISTEN

PROGRAMS = {"webkit": ("WebKitWebDriver", "Xvfb"), "firefox": ("firefox-esr",)}


@pytest.fixture(params=PROGRAMS)
def user(request, tmp_path):
    give_up_without({name: shutil.which(name) for name in PROGRAMS[request.param]})
    with getattr(other_browsers, request.param)(tmp_path) as browser:
        yield browser


def test_a_match_a_program_and_a_disk_open_again_with_no_network_and_a_lesson_runs(user, site_files):
    with served(site_files) as address:
        play_and_save(user, address)
        eventually(lambda: user.run("return !!navigator.serviceWorker.controller"))
    user.go(address)
    assert [user.text(where) for where in ("#round", "#your-score")] == ["Round 4 of 10", "16"]
    user.click("#tabs button:nth-child(2)")
    user.see("10 PRINT 42", "#editor")
    user.type("catalog\n")
    user.see("A 002 MINE")
    user.click("#tabs button:nth-child(3)")
    user.see("Start a game", "#lesson")
    user.click("#lesson > .step:nth-of-type(2) button")
    user.see("Right guesses: 21 of 22", "#views")
    assert user.text("#warning") == ""
    assert user.run(
        "const main = document.querySelector('main'); return main.scrollWidth <= main.clientWidth"
    )


def play_and_save(user, address):
    user.go(f"{address}#seed=1&rounds=10")
    user.type(" ")
    user.see("Press a number", "#story")
    user.type("34")
    user.click("#picks button:last-child")
    user.see("Round 4 of 10", "#round")
    user.click("#tabs button:nth-child(2)")
    user.see("untitled", "#program-name")
    user.type("10 print 42\nsave mine\n")
    user.see("MINE", "#catalog")


def test_the_page_as_one_file_starts_shows_python_and_rings_the_bell(user, one_file, request):
    user.go(f"{one_file.as_uri()}#tab=program")
    user.run(LISTEN)
    user.type("10 print chr$(7);42: goto 10\nrun\n")
    user.see("\n42")
    user.click("#as-python")
    user.see("while True:", "#python-text")
    if request.node.callspec.id == "webkit":  # Firefox starts no sound on a computer with no sound card
        eventually(lambda: user.run("return window.loudest > 0.05"))
