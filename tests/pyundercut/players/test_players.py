import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from emu.errors import InputError
from pyundercut import make_player
from pyundercut.games import RPS, RPSLS, UNDERCUT, shapes
from pyundercut.original import Original
from pyundercut.players import KINDS, plays

COPYCAT = """
class Copycat:
    def __init__(self, game, rng):
        self.move = game.moves[-1]

    def choose(self):
        return self.move

    def observe(self, mine, theirs):
        self.move = theirs
"""
PLAIN = "class Plain:\n    def choose(self): return 2\n    def observe(self, mine, theirs): pass\n"


def moves(player, count, theirs=1):
    played = []
    for _ in range(count):
        played.append(player.choose())
        player.observe(played[-1], theirs)
    return played


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path


@pytest.mark.parametrize(
    ("name", "game"),
    [
        pytest.param(name, game, id=f"{name}-{game.name}")
        for game in (UNDERCUT, RPS, RPSLS, shapes(7))
        for name, kind in KINDS.items()
        if plays(kind, game) and not kind.example
    ],
)
def test_every_player_makes_legal_moves_that_its_seed_decides(name, game):
    first, again = (moves(make_player(name, game.name, seed=2**70), 20) for _ in range(2))
    assert first == again
    assert set(first) <= set(game.moves)


def test_with_no_seed_each_player_is_different():
    assert moves(make_player("random"), 50) != moves(make_player("random"), 50)


def test_the_originals_seed_is_applesofts():
    assert moves(make_player("original", seed=1983), 8) == moves(Original(1983), 8)


@pytest.mark.parametrize(
    ("name", "game", "expected"),
    [
        ("constant:4", "undercut", [4, 4, 4, 4, 4]),
        ("Constant:Spock", "rpsls", [3, 3, 3, 3, 3]),
        ("cycle:135", "undercut", [1, 3, 5, 1, 3]),
        ("cycle:RRSP", "rps", [0, 0, 2, 1, 0]),
        ("cycle:rock, paper", "rps", [0, 1, 0, 1, 0]),
        ("cycle:paper", "rps", [1, 1, 1, 1, 1]),
        ("cycle:10,2", "rps11", [10, 2, 10, 2, 10]),
    ],
)
def test_constant_and_cycling_players_play_what_they_are_told(name, game, expected):
    assert moves(make_player(name, game), 5) == expected


@pytest.mark.parametrize(
    ("name", "shares"),
    [("equilibrium", [10, 26, 13, 16, 1]), ("random", [13.2] * 5), ("mix:0,0,1,0,2", [0, 0, 22, 0, 44])],
)
def test_random_players_keep_to_their_mix(name, shares):
    counts = Counter(moves(make_player(name, seed=1), 66_000))
    assert [counts[move] / 1000 for move in UNDERCUT.moves] == pytest.approx(shares, abs=0.5)


def test_the_bluffer_plays_a_few_5s_and_then_a_3():
    *runs, _ = "".join(map(str, moves(make_player("bluffer", seed=1), 200))).split("3")
    assert set(runs) == {"55", "555", "5555"}


@pytest.mark.parametrize(
    ("name", "game", "message"),
    [
        ("orignal", "undercut", "no player or file 'orignal'. The players of undercut are champion, random"),
        ("missing.bas", "undercut", "no player or file 'missing.bas'"),
        ("missing.py", "undercut", "there is no file missing.py"),
        ("yi", "undercut", "yi plays only the game rps, not undercut"),
        ("original", "rps", "original plays only the game undercut, not rps"),
        ("constant", "undercut", "write the player constant as constant:MOVE"),
        ("constant:6", "undercut", "'6' is not a move of undercut, which has 1 to 5"),
        ("random:4", "undercut", "takes nothing after its name"),
    ],
)
def test_a_bad_name_is_explained(name, game, message):
    with pytest.raises(InputError, match=re.escape(message)):
        make_player(name, game)


@pytest.mark.parametrize("name", ["copycat.py", "copycat.py:Copycat", "copycat:Copycat"])
def test_a_users_class_is_named_by_its_file_or_module(folder, name):
    Path("copycat.py").write_text(COPYCAT)
    assert moves(make_player(name), 3, theirs=2) == [5, 2, 2]


def test_a_users_class_gets_what_it_asks_for_by_name_and_keeps_its_defaults(folder):
    constructor = "    def __init__(self, depth=3, *rest, rng, **more): self.got = depth, rng.random()\n"
    Path("mine.py").write_text(PLAIN + constructor)
    assert make_player("mine.py", seed=7).got == (3, Random(7).random())


def test_a_subclass_of_the_port_is_seeded_as_the_port_is(folder):
    Path("mine.py").write_text("from pyundercut.original import Original\nclass Mine(Original): pass\n")
    assert moves(make_player("mine.py", seed=2**70), 8) == moves(make_player("original", seed=2**70), 8)


def test_a_users_class_needs_no_constructor_and_can_import_its_neighbours(folder):
    Path("mine").mkdir()
    Path("mine/plain_base.py").write_text(PLAIN)
    Path("mine/heir.py").write_text("from plain_base import Plain\nclass Heir(Plain, dict): pass\n")
    assert make_player("mine/heir.py").choose() == 2


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        (COPYCAT + PLAIN, "mine.py", "several players: write mine.py:Copycat or mine.py:Plain"),
        (COPYCAT.replace("rng", "depth"), "mine.py", "Copycat in mine.py needs an argument 'depth'"),
        (PLAIN, "mine.py:Other", "mine.py has no class Other"),
        ("x = 1", "mine.py", "defines no class with methods choose()"),
        ("x = 1", "mine.py:x", "x in mine.py is not a class"),
        ("\ndef (", "mine.py", "cannot load mine.py: SyntaxError: invalid syntax (mine.py, line 2)"),
        (
            "\n\n1 / 0",
            "mine.py",
            "cannot load mine.py: ZeroDivisionError: division by zero (mine.py, line 3)",
        ),
    ],
)
def test_a_file_without_a_usable_class_is_explained(folder, source, name, message):
    Path("mine.py").write_text(source)
    with pytest.raises(InputError, match=re.escape(message)):
        make_player(name)


def test_only_a_player_that_needs_a_heavy_library_imports_it():
    script = (
        "import sys, pyundercut\n"
        "for name in ('original', 'equilibrium', 'bluffer'): pyundercut.make_player(name).choose()\n"
        "print({'numpy', 'pygame', 'PIL', 'numba', 'py65'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
