import sys
from itertools import count

import pytest

from emu.session.pacing import Pacer
from pyundercut.lessons import LessonStep, read_lessons
from pyundercut.web.app import App
from tests.pyundercut.recorded_games import GAMES
from tests.web.client import Client

RECORDED = next(game for game in GAMES if game["program"] == "original" and game["seed"])


def play(fragment="", **options):
    page = Client(App, fragment, **options)
    page.type(" ")
    return page


def watch_replay(page):
    page.app.session.pacer = Pacer(count(step=0.1).__next__)
    page.tick(40)


def test_a_link_replays_a_recorded_game():
    page = Client(App, f"seed={RECORDED['seed']}&moves={RECORDED['moves']}")
    watch_replay(page)
    assert page.state["match"]["scores"] == RECORDED["scores"]


@pytest.mark.parametrize("terms", ["", "&variant=1", "&opponent=bluffer"])
def test_a_short_match_ends_with_a_chart_and_its_link_gives_the_same_ending(terms):
    page = play(f"rounds=10{terms}")
    page.type("1234554321")
    page.settle()
    ending = page.state["card"]
    assert [len(item["values"]) for item in ending["body"] if "values" in item] == [10]
    assert "Quit" not in [choice["label"] for choice in ending["choices"]]
    other = Client(App, page.call("share")["fragment"])
    watch_replay(other)
    assert other.state["card"] == ending


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        ("opponent=os:getcwd", "no opponent called"),
        ("opponent=champion", "no opponent called"),
        ("moves=126", "damaged"),
        ("rounds=0", "from 1 to 200"),
        ("seed=x", "whole number"),
    ],
)
def test_a_bad_link_is_explained_and_the_game_opens_all_the_same(fragment, words):
    page = Client(App, fragment)
    assert words in page.message
    assert page.state["match"]["rounds"] == 200


def test_reveal_shows_more_of_the_mind():
    page = play("seed=1")
    page.type("123123123123")
    hidden = page.state["mind"]["rows"]
    page.call("game.toggle_reveal")
    page.settle()
    assert page.state["mind"]["rows"] != hidden


def test_the_champion_asks_for_numpy_when_it_is_chosen(monkeypatch):
    for name in [name for name in sys.modules if name.startswith("pyundercut.players.champion")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "numpy", None)
    page = play("rounds=1", parts=["numpy"])
    page.type("3")
    page.type("O")
    number = [choice["label"] for choice in page.state["card"]["choices"]].index("The champion")
    assert page.reply("choose", number)["needs"] == {
        "part": "numpy",
        "retry": ["game.change", {"opponent": "champion"}],
    }


def test_a_match_waits_while_another_tab_is_on_show():
    page = play("seed=1")
    page.type("123")
    screen = page.screen
    page.call("show", "program")
    page.type("NEW\n")
    assert page.state["address"] == "tab=program"
    page.call("show", "play")
    page.tick()
    assert page.screen == screen


def test_every_step_of_the_lessons_is_a_button_and_no_shell_command_shows():
    lessons = Client(App, "tab=learn").state["lessons"]
    for lesson, source in zip(lessons, read_lessons(), strict=False):
        labels = [part["label"] for part in lesson["parts"] if isinstance(part, dict)]
        assert labels == [part.label for part in source.parts if isinstance(part, LessonStep)]
    assert len(lessons) == 4
    assert not any(
        word in str(lessons) for word in ("language-sh", "language-bash", "<a ", "<img", "&lt;!--")
    )


def test_a_step_that_is_clicked_out_of_turn_first_catches_up():
    page = Client(App, "tab=learn")
    steps = {
        part["label"]: part["step"] for part in page.state["lessons"][0]["parts"] if isinstance(part, dict)
    }
    page.call("learning.do", steps["Stop at line 300, and pick 5"])
    page.settle()
    assert "Paused in line 300" in page.rows("state")[0]
    assert "ROUND# 31" in page.state["text"]
