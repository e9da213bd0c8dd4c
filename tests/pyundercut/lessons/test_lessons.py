"""Follows every step of every lesson, and holds what the pages quote to what the product prints and shows."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from emu.inspector.board import Board
from pyundercut.arena import round_robin
from pyundercut.cli import main
from pyundercut.games import UNDERCUT
from pyundercut.lessons import LessonStep, pages, read_lessons, reference
from pyundercut.lessons.actions import Edit, Inspect, Play, Printout, read_command
from pyundercut.original import Original
from pyundercut.players import Venue
from pyundercut.prices.listing import ListingPlayer
from pyundercut.prices.mind import Mind
from tests.emu.inspector.programs import text
from tests.support import ROOT, run

UNDERCUT_TEXT = (ROOT / "basic" / "undercut.bas").read_text(encoding="utf-8")
LESSONS = read_lessons()
PASSAGES = {lesson.name: lesson.parts for lesson in LESSONS} | {
    f"{lesson.name}-{number}": exercise.answer
    for lesson in LESSONS
    for number, exercise in enumerate(lesson.exercises, 1)
}
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def actions_in(parts):
    return [action for part in parts if isinstance(part, LessonStep) for action in part.actions]


class Pupil:
    """Does each action, and returns all that there then is to see. Commands run as they do in a shell."""

    def __init__(self, machine, capsys):
        self._machine, self._switched_on, self._capsys = machine, machine.snapshot(), capsys

    def do(self, action):
        machine = self._machine
        if isinstance(action, Printout):
            return self._run_command(action)
        if isinstance(action, Edit):
            Path(action.name).write_text(UNDERCUT_TEXT.replace("A - 1", "A - 2"), encoding="utf-8")
        elif isinstance(action, Inspect):
            action.apply(self._board)
        else:
            machine.restore(self._switched_on)
            if isinstance(action, Play):
                run(machine, action.listing or "undercut", keys=" ", seed=action.seed)
            self._board = Board(machine, Mind(machine).panel if isinstance(action, Play) else None)
        return "\n".join([*machine.screen, text(self._board.look())])

    def _run_command(self, report):
        for name, listing in report.files:
            Path(name).write_text(listing, encoding="utf-8")
        assert main([*report.words, *["--jobs", "1"] * ("arena" in report.words)]) == 0
        return self._capsys.readouterr().out


@pytest.fixture
def pupil(machine, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Pupil(machine, capsys)


@pytest.mark.parametrize("name", [name for name, parts in PASSAGES.items() if actions_in(parts)])
def test_what_a_passage_quotes_is_what_its_steps_show(pupil, name):
    """A figure must be on show after the step before it. A button's name must be on show at some time."""
    screens, names = [""], []
    for part in PASSAGES[name]:
        if isinstance(part, LessonStep):
            screens += map(pupil.do, part.actions)
            figures = part.printed.split("\n...\n")
        else:
            bold = re.findall(r"\*\*(.+?)\*\*", part.replace("\n", " "))
            figures = [words for words in bold if re.search(r"[\d?]", words)]
            names += bold
        assert [figure for figure in figures if figure not in screens[-1]] == [], screens[-1]
    assert [words for words in names if words not in "\n".join(screens)] == []


@pytest.mark.parametrize(
    "command",
    [
        "undercut solve --game rps --against 1,2,3",
        "applesoft list undercut > my.bas\n# In a text editor, change R < 9 to R < 99 in my.bas.\n"
        "undercut arena my.bas constant:1 --games 1",
    ],
    ids=["solve", "arena"],
)
def test_a_click_gives_what_the_command_prints(pupil, command):
    report = read_command(command)
    work = report.work(own_version=None)
    with pytest.raises(StopIteration) as end:
        while True:
            assert 0 <= next(work) <= 1
    assert end.value.value.text + "\n" == pupil.do(report)


@each_lesson
def test_the_prose_holds_no_command_and_no_step_that_went_unread(lesson):
    parts = [*lesson.parts, *lesson.notes, *(part for _, answer in lesson.exercises for part in answer)]
    prose = "\n".join(part for part in parts if isinstance(part, str))
    assert re.findall(r"<!--|```(?:ba)?sh|`(?:undercut|applesoft) ", prose) == []
    assert all(part.actions for part in parts if isinstance(part, LessonStep))


@each_lesson
def test_the_teacher_gets_an_age_and_a_plan_for_forty_minutes(lesson):
    (notes,) = lesson.notes
    assert re.search(r"ages \d+", notes)
    assert {"## Setting up", "## Closing discussion"} <= set(notes.splitlines())
    assert f"#lesson={LESSONS.index(lesson) + 1}" in notes
    assert "| | |" in lesson.sheet
    starts, ends = zip(*re.findall(r"(?m)^\| (\d+)-(\d+) \|", notes), strict=True)
    assert (*starts, "40") == ("0", *ends)


@each_lesson
def test_the_numbered_lines_that_a_lesson_quotes_are_the_listings(lesson):
    prose = "\n".join(part for part in lesson.parts if isinstance(part, str))
    assert set(re.findall(r"(?m)^\d+ [A-Z]{2}.*", prose)) <= set(UNDERCUT_TEXT.splitlines())


def test_the_changed_listing_wins_through_the_loop_that_lesson_1_describes():
    bold, original = (
        ListingPlayer(UNDERCUT_TEXT.replace("THEN A = 4", "THEN A = 5"), seed=1),
        Original(seed=2),
    )
    rounds = []
    for _ in range(200):
        rounds.append(picks := (bold.choose(), original.choose()))
        bold.observe(*picks)
        original.observe(*picks[::-1])
    assert Counter(rounds[-100:]) == pytest.approx(dict.fromkeys([(1, 2), (1, 4), (3, 2), (3, 4)], 25), abs=2)


def test_luck_explains_each_of_the_hats_margins_in_lesson_3():
    (contest,) = (
        a for a in actions_in(PASSAGES["equilibrium"]) if isinstance(a, Printout) and "arena" in a.words
    )
    _, *players, _, games = contest.words
    results = round_robin(players, Venue(UNDERCUT), int(games), seed=1, jobs=1)
    margins = [tally.margin for (one, _), tally in results.tallies.items() if players[one] == "equilibrium"]
    assert [abs(margin.mean) < margin.interval for margin in margins] == [True] * 3


def test_the_references_examples_print_what_it_says(machine):
    printing = re.findall(r"(?m)^\|[^`]*\| `([^`]*)` \| `([^`]*)` \|$", reference())
    failing = re.findall(r"(?m)^\| `([^`]*)` \|.*\| `([^`]*)` \|$", reference())
    assert (len(printing), len(failing)) == (13, 6)
    for code, output in printing + [(code, f"?{error} ERROR IN 10") for error, code in failing]:
        assert run(machine, f"10 {code}").text.strip() == output


def test_the_references_program_can_be_won(machine):
    (program,) = re.findall(r"(?s)```basic\n(.*?)```", reference())
    result = run(machine, program, keys="".join(f"{guess}\n" for guess in range(1, 101)))
    assert (result.stop, result.text.split()[-1]) == ("end", "YES!")


def test_the_wheel_carries_every_page_that_the_lessons_read():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    included = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    for page in pages():
        assert included[f"docs/teach/{page.name}"] == f"pyundercut/lessons/pages/{page.name}"
