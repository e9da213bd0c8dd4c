import re
import sys
from itertools import count
from random import Random

import pytest

from emu.session.pacing import Pacer
from pyundercut.lessons import LessonStep, read_lessons
from pyundercut.web.app import App
from tests.pyundercut.recorded_games import GAMES
from tests.web.client import Client
from tests.web.test_workshop import work

RECORDED = next(game for game in GAMES if game["program"] == "original" and game["seed"])


def play(fragment="", **options):
    page = Client(App, fragment, **options)
    page.type(" ")
    return page


def watch_replay(page):
    page.app.session.pacer = Pacer(count(step=0.1).__next__)
    page.tick(120)


def test_a_link_replays_a_recorded_game():
    page = Client(App, f"seed={RECORDED['seed']}&moves={RECORDED['moves']}")
    watch_replay(page)
    assert page.state["match"]["scores"] == RECORDED["scores"]


@pytest.mark.parametrize("terms", ["", "&variant=1", "&opponent=bluffer"])
def test_a_short_match_ends_with_a_chart_and_its_link_gives_the_same_ending(terms):
    page = play(f"rounds=10{terms}")
    page.type("1234554321")
    page.tick(80)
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
    page.type(" ")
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
    assert not any(word in str(lessons) for word in ("language-sh", "language-bash", "<img", "&lt;!--"))


def test_a_step_that_is_clicked_out_of_turn_first_catches_up():
    page = Client(App, "tab=learn")
    steps = {
        part["label"]: part["step"] for part in page.state["lessons"][0]["parts"] if isinstance(part, dict)
    }
    page.call("learning.do", steps["Stop at line 300, and pick 5"])
    page.settle()
    assert "Paused in line 300" in page.rows("state")[0]
    assert "ROUND# 31" in page.state["text"]


def step_numbers(page):
    parts = [part for lesson in page.state["lessons"] for part in lesson["parts"] if isinstance(part, dict)]
    return {part["label"]: part["step"] for part in reversed(parts)}


def outcome(page, label):
    page.call("learning.do", number := step_numbers(page)[label])
    page.settle()
    while "progress" in page.state["steps"].get(str(number), {}):
        page.tick()
    return page.state["steps"].get(str(number))


def test_a_step_sets_the_apple_up_again_only_if_the_pupil_has_moved_it():
    page = Client(App, "lesson=1")
    assert (
        outcome(page, "Play 1, 2, 3 ten times")
        == outcome(page, "Stop at line 300, and pick 5")
        == {"remark": ""}
    )
    page.call("inspection.press", "F5")
    page.type("44")
    assert "set up as after" in outcome(page, "Run line 300")["remark"]
    assert "So bar 5 grew by 4.5." in "".join(page.rows("view"))


def test_the_lessons_name_no_control_that_the_page_lacks_and_their_links_lead_to_it():
    lessons = Client(App, "lesson=1").state["lessons"]
    assert (
        re.findall(
            r"(?i)\bF\d\b|Ctrl-[QO]|\*\*Projector|>Projector|right-click|wheel|In a window", str(lessons)
        )
        == []
    )
    assert set(re.findall(r'href="([^"]*)"', str(lessons))) == {
        *(f"#lesson={number}" for number in range(1, 5)),
        "#lesson=1&amp;part=the-rules-of-undercut",
        "https://rclab.de/en/shannon/mrm",
    }
    assert 'data-heading="the-rules-of-undercut"' in str(lessons[0])


def test_lesson_3_keeps_the_equilibrium_back_and_its_match_is_as_long_as_it_says():
    page = Client(App, "lesson=3")
    printed = outcome(page, "Work out the margins")["printed"]
    assert ("you play 4" in printed, "66" in printed, "best reply" in printed) == (True, False, False)
    for label in "Play against the hat", "Start a game":
        outcome(page, label)
        assert page.state["match"]["rounds"] == 20


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (None, "Open the listing in the editor first"),
        ("1120 NEXT : A = 7", "7"),
        ("1120 NEXT : A = (", "SYNTAX"),
    ],
)
def test_a_step_that_fails_says_why_and_is_not_ticked(line, words):
    page = Client(App, "lesson=1")
    if line:
        outcome(page, "Edit line 1120")
        page.call("workshop.editor.edit", page.document + line)
        page.call("show", "learn")
    assert outcome(page, "Pit it against the original") is None
    assert words in page.message


def test_a_program_typed_in_a_lesson_is_kept_when_the_next_step_replaces_it():
    page = Client(App, "lesson=2")
    outcome(page, "Start an empty Apple")
    page.enter("10 PRINT 42\n")
    outcome(page, "Start an empty Apple")
    page.enter("10 PRINT 43\n")
    page.call("show", "program")
    assert work(page) == ["typed-2.bas", "typed.bas"]


@pytest.mark.parametrize(
    ("field", "name"), [("0", "prices"), ("1", "prices-variant"), ("1&opponent=random", "random")]
)
def test_a_link_turns_the_variant_on_or_off(field, name):
    assert Client(App, f"variant={field}").state["terms"]["opponent"] == name


def test_a_classs_link_leads_back_to_ones_own_match_and_a_friends_replay_is_not_in_the_record():
    page = play("seed=1&rounds=20")
    page.type("345")
    assert page.state["address"] == ""
    watch_replay(Client(App, "seed=1&rounds=20&moves=" + "5" * 20, page.storage))
    again = Client(App, "seed=1&rounds=20", page.storage)
    assert (again.state["match"], again.state["record"]["latest"]) == (page.state["match"], [])


def scores_on(screen):
    you, played, computer = re.fullmatch(
        r"SCORE#1 *(\d*) *ROUND# *(\d*) *SCORE#2 *(\d*)", screen[12]
    ).groups()
    return [int(you or 0), int(computer or 0)], int(played or 0)


@pytest.mark.parametrize("seed", range(8))
def test_the_scoreboard_agrees_with_the_apple_through_picks_rewinds_and_reloads(seed):
    random, page = Random(seed), play(f"seed={seed}&rounds=15")
    page.call("flip", "inspect")
    for doing in random.choices(["pick", "rewind", "back", "reload", "go on"], [6, 4, 1, 1, 1], k=30):
        print(doing)
        before = page.state["match"]
        if doing == "pick":
            page.call("paste", "".join(random.choices("12345", k=random.randint(1, 4))))
        elif doing == "rewind":
            page.call("inspection.seek", random.random())
        elif doing == "back":
            page.call("game.take_back")
        elif doing == "go on":
            page.call("inspection.press", "F5")
        else:
            page.call("inspection.seek", 1)
            page.settle()
            before, page = page.state["match"], Client(App, page.state["address"], page.storage)
            page.call("flip", "inspect")
            page.type(" " * (not before["played"]))
            assert page.state["match"]["scores"] == before["scores"]
        page.settle()
        machine, match = page.app.session.live.machine, page.state["match"]
        assert match["played"] <= 15
        if 200 <= machine.engine.position().line <= 260:  # paused in the lines that score a round and show it
            assert match["played"] in (machine.variable("R") - 1, machine.variable("R"))
        elif machine.variable("R"):
            assert (match["scores"], match["played"]) == scores_on(page.screen)
        else:
            assert match["played"] == 0
