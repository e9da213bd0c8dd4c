import sys
from pathlib import Path

import pytest

from emu.porting import assert_same_output

HERE = Path(__file__).parent
KEYS = (HERE / "orchard-keys.txt").read_text()


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_port_prints_what_the_listing_does(seed):
    assert_same_output(HERE / "orchard.bas", [sys.executable, HERE / "orchard.py"], KEYS, seed)
