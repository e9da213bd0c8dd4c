import json

import pytest

from emu.cli import main
from tests.support import run

FIVE = "10 FOR I = 1 TO 5: PRINT RND (1): NEXT"


def test_a_chosen_draw_leaves_the_others_as_they_were(machine):
    draws, start = machine.control_draws(), machine.snapshot()
    own = run(machine, FIVE, seed=3).output.split()
    machine.restore(start)
    draws.chosen = {2: 0.25, 3: 0.0}
    assert run(machine, FIVE, seed=3).output.split() == [own[0], ".25", "0", *own[3:]]
    assert draws.count == 5


def test_only_rnd_of_a_positive_number_is_a_draw(machine):
    machine.control_draws().chosen = {1: 0.3, 2: 0.5}
    listing = "10 PRINT RND (1) = .3; RND (0): X = RND ( - 1): PRINT RND (9) * 2"
    assert run(machine, listing).output.split() == ["1.3", "1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_run_takes_its_numbers_from_a_file(tmp_path, capsys, encoding):
    (tmp_path / "a.bas").write_text(FIVE, encoding="utf-8")
    (tmp_path / "f").write_text("0.5\r\n\r\n1e-05\r\n0.25", encoding=encoding)
    assert (
        main(["run", str(tmp_path / "a.bas"), "--json", "--draws", str(tmp_path / "f"), "--draw", "5=.75"])
        == 0
    )
    printed = json.loads(capsys.readouterr().out)["output"].split()
    assert printed[:3] + printed[4:] == [".5", "1E-05", ".25", ".75"]


@pytest.mark.parametrize("word", ["1", "-0.1", "nan", "0,5"])
def test_a_number_that_rnd_cannot_give_is_refused(tmp_path, capsys, word):
    (tmp_path / "f").write_text(f"0.5\n{word}\n", encoding="utf-8")
    assert main(["run", "undercut", "--json", "--draws", str(tmp_path / "f")]) == 2
    assert f"number 2: {word!r} is not a number from 0 up to 1" in capsys.readouterr().err
