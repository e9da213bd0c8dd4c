import pytest

from tests.emu.scans import fuzz
from tests.emu.scans.damage import DAMAGE, false_alarms, measure

HARD_TO_SEE = {"I for 1": 0.7, "`;` lost before HTAB": 0.75, "Closing quote lost": 0.8, "`$` lost": 0.8}


@pytest.mark.parametrize("kind", DAMAGE)
def test_planted_damage_is_found_and_never_repaired_wrongly(kind):
    tally = measure(kind, 30)
    assert tally["found"] / tally["planted"] >= HARD_TO_SEE.get(kind, 0.9)
    assert tally["wrongly"] == 0


def test_few_undamaged_programs_raise_an_alarm():
    _, programs = false_alarms()
    assert programs <= 16


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_a_mangled_file_is_read_or_refused_with_a_reason(target):
    accepted = [fuzz.try_one(target, seed) for seed in range(100)]
    assert any(accepted) and not all(accepted)
