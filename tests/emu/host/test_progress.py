import subprocess
import sys

import pytest

from emu.host import progress as module
from emu.host.progress import Progress


@pytest.fixture
def work(monkeypatch, capsys):
    """Does some steps of work on a pretended clock, and returns what was shown."""

    def run(steps, seconds_each, total, terminal):
        now = [0.0]
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
        monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
        monkeypatch.setenv("COLUMNS", "80")
        with Progress("games", total) as progress:
            for _ in range(steps):
                now[0] += seconds_each
                progress.advance()
        shown = capsys.readouterr()
        assert shown.out == ""
        return shown.err

    return run


@pytest.mark.parametrize("terminal", [True, False])
def test_quick_work_shows_nothing(work, terminal):
    assert work(10, 0.01, 10, terminal) == ""


def test_quick_work_does_not_import_tqdm():
    program = (
        "import sys, emu.host.progress as p; p.Progress('games').advance(); print('tqdm' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_a_terminal_gets_one_line_that_is_erased_at_the_end(work):
    shown = work(4, 30, 4, terminal=True)
    first, *_, blank = filter(None, shown.split("\r"))
    assert first.startswith("|█████               | 1 of 4 games, ")
    assert blank.isspace()
    assert "\n" not in shown


def test_a_log_gets_few_plain_lines(work):
    shown = work(3600, 1, 3600, terminal=False)
    assert shown.startswith("5 of 3,600 games, 59:55 left\n")
    assert "\r" not in shown
    assert shown.count("\n") < 30


def test_work_of_unknown_size_shows_the_time_taken(work):
    assert work(1, 61, None, terminal=False) == "1 games in 01:01\n"
