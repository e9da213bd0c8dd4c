import os
from random import Random

import pytest

from benchmarks import champion_roshambo, champion_undercut
from benchmarks.champion import main
from benchmarks.champion_trials import Mean
from benchmarks.champion_undercut import Cousin, Traits
from pyundercut.original import PICKS, RANDOM_ROUNDS, Original, Variant


@pytest.mark.parametrize(("port", "pattern"), [(Original, "both last"), (Variant, "human's last two")])
def test_a_cousin_with_the_prices_constants_plays_as_their_program(port, pattern):
    human, program, cousin = Random(1), port(1), Cousin(Traits(pattern, 4, 1.05), Random(1))
    for played in range(200):
        pick = program.choose()
        assert played < RANDOM_ROUNDS or cousin.choose() == pick
        theirs = human.choice(PICKS)
        program.observe(pick, theirs)
        cousin.observe(pick, theirs)


def test_standard_errors_shrink_with_games_and_with_opponents():
    assert Mean.of([1, 3]) == (2, 1)
    assert Mean.over([Mean(10, 3), Mean(20, 4)]) == (15, 2.5)


@pytest.mark.parametrize(("target", "status", "verdict"), [(500, 0, "met"), (2000, 1, "MISSED")])
def test_the_exit_status_says_whether_the_targets_were_met(target, status, verdict, monkeypatch, capsys):
    monkeypatch.setattr(champion_undercut, "PRICES_TARGET", target)
    assert main(["--only", "prices", "--games", "2", "--jobs", "1"]) == status
    assert f"{verdict}: at least +{target} against the variant" in capsys.readouterr().out


def test_without_open_spiel_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(champion_roshambo, "find_spec", lambda name: None)
    assert main(["--only", "roshambo"]) == 2
    assert "open-spiel" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="the bots are seeded through the C library")
def test_the_seed_decides_the_games_against_a_random_bot(monkeypatch, capsys):
    monkeypatch.setattr(pytest.importorskip("pyspiel"), "roshambo_bot_names", lambda: ["switchbot"])
    rows = []
    for _ in range(2):
        main(["--only", "roshambo", "--games", "2", "--jobs", "1"])
        rows.append(capsys.readouterr().out.splitlines()[1].split())
    assert rows[0] == rows[1]
    assert rows[0][0] == "switchbot" and float(rows[0][1]) > 400
